package olc

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"catacomb/internal/build"
	"catacomb/internal/game"
	"catacomb/internal/games/realm"
	"catacomb/internal/text"
)

// StopTesting is the input that ends a test, and makes the hero a builder again.
var StopTesting = game.Input{Kind: realm.Test}

func test(env *Env, line string) error {
	rules, err := env.rules()
	if err != nil {
		return err
	}
	word := strings.TrimPrefix(text.Fold(cmp.Or(line, "1")), "level ")
	switch level, err := strconv.Atoi(word); {
	case word == "off" || word == "stop" || word == "end":
		return env.Act(StopTesting)
	case word == "on":
		word = "1"
	case err != nil || level < 1 || level > rules.MaxLevel():
		return build.Refuse("Type test and a level from 1 to %d, or test off.", rules.MaxLevel())
	}
	return env.Act(game.Input{Kind: realm.Test, Text: word})
}

func reset(env *Env, _ string) error { return env.Act(game.Input{Kind: realm.ResetArea}) }

func (env *Env) showProblems(heading string, problems []string) {
	const shown = 20
	if len(problems) > shown {
		problems = append(problems[:shown], fmt.Sprintf("... and %d more.", len(problems)-shown))
	}
	if problems != nil {
		env.say("%s\n%s", heading, indent(strings.Join(problems, "\n")))
	}
}

func check(env *Env, _ string) error {
	result, _, err := env.Service.Check(env.Context, env.Who, env.Realm)
	if err != nil {
		return err
	}
	env.showProblems("These must be mended before it can be published:", result.Errors)
	env.showProblems("Warnings, which do not stop publish:", result.Warnings)
	if result.Errors == nil && result.Warnings == nil {
		env.say("No problem found, in %s. Type publish when you are ready.", text.Count(result.Rooms, "room", "rooms"))
	}
	return nil
}

func publish(env *Env, _ string) error {
	result, err := env.Service.Publish(env.Context, env.Who, env.Realm)
	switch {
	case err != nil:
		return err
	case result.Errors != nil:
		env.showProblems("Not published. Mend these first:", result.Errors)
		return nil
	case result.NeedsApproval:
		env.say("Revision %d waits for an admin, who can type: approve %s", result.Revision, env.Realm)
	default:
		rooms := text.Count(result.Rooms, "room", "rooms")
		env.say("Published revision %d, with %s. Players can type play %s.", result.Revision, rooms, env.Realm)
	}
	env.showProblems("Warnings:", result.Warnings)
	return nil
}

func listScriptErrors(env *Env, _ string) error {
	failures, err := env.Service.ScriptErrors(env.Context, env.Who, env.Realm)
	if err == nil && len(failures) == 0 {
		env.say("No script has failed for players since the realm was last published.")
	}
	if len(failures) > 0 {
		env.showProblems("Scripts have failed for players:", failures)
	}
	return err
}

func builders(env *Env, line string) error {
	word, name := cutFirst(line)
	switch {
	case word == "":
		members, owner, err := env.Service.Members(env.Context, env.Who, env.Realm)
		var names []string
		for _, m := range members {
			names = append(names, m.Name)
			if m.ID == owner {
				names[len(names)-1] += " (the owner)"
			}
		}
		if err == nil {
			env.say("The builders of %s: %s. The owner can type builders add NAME.", env.Realm, cmp.Or(text.List(names, "and"), "nobody"))
		}
		return err
	case name == "" || word != "add" && word != "remove":
		return build.Refuse("Type builders add NAME, or builders remove NAME.")
	}
	name, err := env.Service.SetMember(env.Context, env.Who, env.Realm, name, word == "add")
	if err == nil && word == "add" {
		env.say("%s is now a builder of %s, and can type build %[2]s.", name, env.Realm)
	} else if err == nil {
		env.say("%s is no longer a builder of %s.", name, env.Realm)
	}
	return err
}
