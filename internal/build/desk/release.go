package desk

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"catacomb/internal/build"
	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/games/realm"
	"catacomb/internal/text"
)

// StopTesting makes a builder one again.
var StopTesting = game.Input{Kind: realm.Test}

func test(d *Desk, line string) error {
	word := strings.TrimPrefix(text.Fold(cmp.Or(line, "1")), "level ")
	switch level, err := strconv.Atoi(word); {
	case word == "off" || word == "stop" || word == "end":
		return d.Act(StopTesting)
	case word == "on":
		word = "1"
	case err != nil || level < 1 || level > content.MaxHeroLevel:
		return build.Refuse("Type test and a level from 1 to %d, or test off.", content.MaxHeroLevel)
	}
	return d.Act(game.Input{Kind: realm.Test, Text: word})
}

func reset(d *Desk, _ string) error { return d.Act(game.Input{Kind: realm.ResetArea}) }

func (d *Desk) showProblems(heading string, problems []string) {
	const shown = 20
	if len(problems) > shown {
		problems = append(problems[:shown], fmt.Sprintf("... and %d more.", len(problems)-shown))
	}
	if problems != nil {
		d.say("%s\n%s", heading, indent(strings.Join(problems, "\n")))
	}
}

func check(d *Desk, _ string) error {
	v, _, err := d.Workshop.Check(d.Context, d.Who, d.Realm)
	if err != nil {
		return err
	}
	d.showProblems("These must be mended before it can be published:", v.Errors)
	d.showProblems("Warnings, which do not stop publish:", v.Warnings)
	if v.Errors == nil && v.Warnings == nil {
		d.say("No problem found, in %s. Type publish when you are ready.", text.Count(v.Rooms, "room", "rooms"))
	}
	return nil
}

func publish(d *Desk, _ string) error {
	v, err := d.Workshop.Publish(d.Context, d.Who, d.Realm)
	switch {
	case err != nil:
		return err
	case v.Errors != nil:
		d.showProblems("Not published. Mend these first:", v.Errors)
		return nil
	case v.NeedsApproval:
		d.say("Revision %d waits for an admin, who can type: approve %s", v.Revision, d.Realm)
	default:
		d.say("Published revision %d, with %s. Players can type play %s.", v.Revision, text.Count(v.Rooms, "room", "rooms"), d.Realm)
	}
	d.showProblems("Warnings:", v.Warnings)
	return nil
}

func listScriptErrors(d *Desk, _ string) error {
	faults, err := d.Workshop.ScriptErrors(d.Context, d.Who, d.Realm)
	if err == nil && len(faults) == 0 {
		d.say("No script has failed for players since the realm was last published.")
	}
	if len(faults) > 0 {
		d.showProblems("Scripts have failed for players:", faults)
	}
	return err
}

func builders(d *Desk, line string) error {
	word, name := cutFirst(line)
	switch {
	case word == "":
		members, owner, err := d.Workshop.Members(d.Context, d.Who, d.Realm)
		var names []string
		for _, m := range members {
			names = append(names, m.Name)
			if m.ID == owner {
				names[len(names)-1] += " (the owner)"
			}
		}
		if err == nil {
			d.say("The builders of %s: %s. The owner can type builders add NAME.", d.Realm, cmp.Or(text.List(names, "and"), "nobody"))
		}
		return err
	case name == "" || word != "add" && word != "remove":
		return build.Refuse("Type builders add NAME, or builders remove NAME.")
	}
	name, err := d.Workshop.SetMember(d.Context, d.Who, d.Realm, name, word == "add")
	if err == nil && word == "add" {
		d.say("%s is now a builder of %s, and can type build %[2]s.", name, d.Realm)
	} else if err == nil {
		d.say("%s is no longer a builder of %s.", name, d.Realm)
	}
	return err
}
