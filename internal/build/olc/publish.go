package olc

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/build"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/worldfile"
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

// areasIn returns the ids of the areas that a builder has listed. The word "here" stands for the area that they are in.
func (env *Env) areasIn(line string) (ids []string) {
	words := strings.Fields(worldfile.Fold(strings.ReplaceAll(line, ",", " ")))
	if len(words) > 1 && (words[0] == "area" || words[0] == "areas") {
		words = words[1:]
	}
	for _, word := range words {
		if word == "here" {
			word = env.Room.Area
		}
		ids = append(ids, word)
	}
	return ids
}

// describeAreas names what was taken from the draft, such as "the area wood and the realm's settings and rules".
func describeAreas(ids []string) string {
	var names []string
	areas := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return id == format.RealmID })
	if len(areas) > 0 {
		names = append(names, build.DescribeAreas(areas))
	}
	if len(areas) < len(ids) {
		names = append(names, "the realm's settings and rules")
	}
	return text.List(names, "and")
}

func (env *Env) showErrors(heading string, result build.CheckResult) {
	env.showProblems(heading, result.Errors)
	if result.Errors != nil && result.Areas != nil {
		env.say("That takes only %s from the draft, and the rest as it is published.", describeAreas(result.Areas))
	}
}

// showOldWarnings lists the old warnings if they are few, and otherwise says where most of them are.
func (env *Env) showOldWarnings(byArea map[string][]string) {
	const mostListed, areasNamed = 5, 3
	areas := slices.Sorted(maps.Keys(byArea))
	var all []string
	for _, id := range areas {
		all = append(all, byArea[id]...)
	}
	if len(all) <= mostListed {
		env.showProblems("Older warnings:", all)
		return
	}
	slices.SortStableFunc(areas, func(a, b string) int { return len(byArea[b]) - len(byArea[a]) })
	var counts []string
	for _, id := range areas[:min(len(areas), areasNamed)] {
		counts = append(counts, fmt.Sprintf("%d in area %s", len(byArea[id]), id))
	}
	if rest := len(areas) - areasNamed; rest > 0 {
		counts = append(counts, "the rest in "+text.Count(rest, "other area", "other areas"))
	}
	env.say("There are %d older warnings: %s. Type check AREA to list an area's.", len(all), text.List(counts, "and"))
}

func check(env *Env, line string) error {
	areas := env.areasIn(line)
	result, err := env.Service.Check(env.Context, env.Who, env.Realm, areas...)
	if err != nil {
		return err
	}
	env.showErrors("These must be mended before it can be published:", result)
	env.showProblems("Warnings, which do not stop publish:", result.Warnings)
	if result.Errors == nil && result.Warnings == nil {
		none := "No problem"
		if len(result.OldWarnings) > 0 {
			none = "No new problem"
		}
		env.say("%s found, in %s. Type %s when you are ready.",
			none, text.Count(result.Rooms, "room", "rooms"), strings.TrimSpace("publish "+strings.Join(areas, " ")))
	}
	if areas == nil {
		env.showOldWarnings(result.OldWarnings)
	}
	for _, id := range areas {
		env.showProblems("Older warnings in "+id+":", result.OldWarnings[id])
	}
	return nil
}

func publish(env *Env, line string) error {
	result, err := env.Service.Publish(env.Context, env.Who, env.Realm, env.areasIn(line)...)
	switch {
	case err != nil:
		return err
	case result.Errors != nil:
		env.showErrors("Not published. Mend these first:", result)
		return nil
	case result.NeedsApproval:
		env.say("Revision %d waits for an admin, who can type: approve %s", result.Revision, env.Realm)
	case result.Areas != nil:
		env.say("Published %s, as revision %d. The rest is as players had it.", describeAreas(result.Areas), result.Revision)
	default:
		rooms := text.Count(result.Rooms, "room", "rooms")
		env.say("Published revision %d, with %s. Players can type play %s.", result.Revision, rooms, env.Realm)
	}
	env.showProblems("Warnings:", result.Warnings)
	env.showOldWarnings(result.OldWarnings)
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
