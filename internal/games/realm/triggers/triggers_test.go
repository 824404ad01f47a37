package triggers_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"catacomb/internal/content"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/roundtrip"
	"catacomb/internal/game"
	"catacomb/internal/game/gametest"
	"catacomb/internal/games/realm"
	"catacomb/internal/script/dg"
	"catacomb/internal/text"
)

func init() { game.Register(realm.Game) }

func open(layout *content.Layout, seed int64) *game.Zone {
	return game.New(game.ZoneConfig{Spec: game.Spec{Kind: realm.Kind, World: layout.Name}, World: layout, Seed: seed, Pace: gametest.Pace})
}

func ferry(t testing.TB) *native.World {
	t.Helper()
	world, err := native.Load("testdata/ferry")
	if err != nil {
		t.Fatal(err)
	}
	return world
}

// types offers a line to the triggers before its verb, as a session does.
func types(s *gametest.Stage, name, line string) {
	word, _ := text.CutWord(line)
	watched := s.Zone.InputState(s.Hero(name)).Watched
	if slices.ContainsFunc(watched, func(start string) bool { return dg.MatchesCommand(start, word) }) {
		s.Send(name, game.Input{Kind: game.Attempt, Text: line})
		if s.Zone.InputState(s.Hero(name)).Intercepted {
			return
		}
	}
	s.Do(name + "> " + line)
}

func TestTranscripts(t *testing.T) {
	gametest.Transcripts(t, func() []gametest.Directive {
		return []gametest.Directive{
			gametest.On(`ferry`, func(s *gametest.Stage, _ gametest.Args) { s.Zone = open(ferry(s).Layout, 1) }),
			gametest.On(`the server stops`, func(s *gametest.Stage, _ gametest.Args) { s.Reopen(s.Zone.Layout) }),
			gametest.On(`(\w+) types (.+)`, func(s *gametest.Stage, a gametest.Args) { types(s, a[1], a[2]) }),
			gametest.On(`(\w+), who is muted, types (.+)`, func(s *gametest.Stage, a gametest.Args) {
				s.Send(a[1], game.Input{Kind: game.MutedAttempt, Text: a[2]})
			}),
		}
	})
}

func TestTriggersAreWrittenOutAndChecked(t *testing.T) {
	world := ferry(t)
	if err := roundtrip.Check(world.Layout); err != nil {
		t.Error(err)
	}
	const want = "line 2 of the script: the trigger never runs, because it lacks the command oset"
	if len(world.Warnings) != 1 || world.Warnings[0].Cause != want {
		t.Errorf("the warnings are %v", world.Warnings)
	}
}

func TestAnEmptyRealmHasNoTimers(t *testing.T) {
	s := gametest.NewStage(t, open(ferry(t).Layout, 1))
	s.Do("Ann enters")
	s.Do("Ann drops")
	if s.Zone.Timers.Next() != 0 {
		t.Errorf("the timers are %v", s.Zone.Timers)
	}
}

func TestTriggersReadTitlesQuestsAndTheWeather(t *testing.T) {
	world, err := native.LoadFS(fstest.MapFS{
		"realm.toml": {Data: []byte("start = 'a/1'\nrules = 'diku'")},
		"a.toml": {Data: []byte(`
room.1 = { name = "Yard", monsters = "2", triggers = "4", exits.north = "5" }
room.5 = { name = "Shed", indoors = true, triggers = "4", exits.south = "1" }
monster.2 = { name = "a sage", peaceful = true }
quest.3 = { giver = "2", exclusive = true, stage = [{ visit = "5" }], reward.points = 7 }
[trigger.4]
for = "room"
on = ["speech"]
argument = "*"
script = """
%echo% [%actor.title%] %actor.quest% %actor.questdone(3)% %actor.qp% [%self.weather%]
nop %actor.title(the Bold)%
nop %actor.questpoints(2)%
"""`)},
	}, "yard")
	if err != nil {
		t.Fatal(err)
	}
	s := gametest.NewStage(t, open(world.Layout, 1))
	for _, line := range []string{"Ann enters", "Ann> talk sage", "Ann> say a", "Ann> north", "Ann> say b"} {
		s.Do(line)
	}
	for _, want := range []string{"[] 3 0 0 [cloudy]", "[the Bold] 0 1 9 []"} {
		if !strings.Contains(s.Out.String(), want) {
			t.Errorf("no %q in:\n%s", want, s.Out.String())
		}
	}
}
