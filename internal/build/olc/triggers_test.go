package olc

import (
	"slices"
	"testing"

	"catacomb/internal/build"
	"catacomb/internal/content"
	"catacomb/internal/script/dg"
)

func TestTriggersAreBuiltWithCommands(t *testing.T) {
	b := newFixture(t, nil)
	b.expect(
		"create person a guard", "Made the person guard",
		"place guard", "Placed",
		"create trigger The guard greets", "Made the trigger 1.",
		"set 1 on greet, speach", `there is no event of monsters "speach"`, //nolint:misspell // It is the builder's slip.
		"set 1 on greet, speech", "Set on",
		"set 1 script oset 1 2", "the trigger never runs, because it lacks the command oset",
		"set 1 script say Halt, %actor.name%!", "Set script",
		"add guard triggers 1", "Set triggers of the monster guard: 1",
		"create trigger Another", "Made the trigger 2.",
		"add guard triggers 2", "1, 2",
		"destroy trigger 2", "trigger 2",
		"show triggers", "The guard greets",
		"show trigger 1", "say Halt, %actor.name%!",
		"publish", "ublished",
	)
	for _, layout := range []*content.Layout{b.layout, b.exported(build.Published, "mill")} {
		trigger := layout.Realm.TriggerByVnum(1)
		if trigger == nil || trigger.Events != dg.SetOf(dg.Greet, dg.Speech) || trigger.Lacks != nil || layout.Realm.TriggerByVnum(2) != nil {
			t.Errorf("the triggers are %v", layout.Realm.Triggers)
		}
		if attached := layout.Realm.Catalog.Monsters["mill/guard"].Triggers; !slices.Equal(attached, []string{"mill/1"}) {
			t.Errorf("the guard has %v", attached)
		}
	}
}
