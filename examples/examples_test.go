// Package examples holds worlds for builders to copy. These tests play Drift by its rules alone, and package session plays both
// realms as a player would.
package examples

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"catacomb/internal/content/native"
	"catacomb/internal/game"
	"catacomb/internal/game/gametest"
	"catacomb/internal/games/realm"
)

func init() { game.Register(realm.Game) }

func TestTheRealmsCheckWithNoWarning(t *testing.T) {
	for _, name := range []string{"drift", "misterio"} {
		world, err := native.Load(name)
		if err != nil {
			t.Fatal(err)
		}
		if len(world.Warnings) > 0 {
			t.Errorf("%s has warnings: %v", name, world.Warnings)
		}
	}
}

// A salvager is a bot that plays Drift as the hero Ann.
type salvager struct{ *gametest.Stage }

func board(t *testing.T, seed int64) salvager {
	world, err := native.Load("drift")
	if err != nil {
		t.Fatal(err)
	}
	spec := game.Spec{Kind: realm.Kind, World: world.Layout.Name}
	s := salvager{gametest.NewStage(t, game.New(game.ZoneConfig{Spec: spec, World: world.Layout, Seed: seed, Pace: gametest.Pace}))}
	s.Do("Ann enters")
	return s
}

// types enters commands that are separated by commas, and forgets what was read before.
func (s salvager) types(commands string) salvager {
	s.Helper()
	s.Out.Reset()
	for command := range strings.SplitSeq(commands, ", ") {
		if slices.Contains(s.Zone.InputState(s.Hero("Ann")).Verbs, strings.Fields(command)[0]) {
			command = "custom " + command
		}
		s.Do("Ann> " + command)
	}
	return s
}

func (s salvager) waits(seconds int) salvager {
	s.Do(fmt.Sprint("wait ", seconds))
	return s
}

func (s salvager) hasRead(text string) bool { return strings.Contains(s.Out.String(), text) }

func (s salvager) reads(texts ...string) {
	s.Helper()
	for _, text := range texts {
		if !s.hasRead(text) {
			s.Fatalf("no %q in:\n%s", text, s.Out.String())
		}
	}
}

// repeats gives a command each second until a text is read.
func (s salvager) repeats(command, until string) {
	s.Helper()
	for range 100 {
		if s.types(command).waits(1).hasRead(until) {
			return
		}
	}
	s.reads(until)
}

func TestEachCallingFinishesDrift(t *testing.T) {
	for calling, skill := range map[string]string{"marine": "shoot", "tech": "jolt"} {
		for seed := range int64(4) {
			t.Run(fmt.Sprint(calling, seed), func(t *testing.T) {
				s := board(t, seed)
				s.types("calling " + calling + ", talk pilot").reads("Start the reactor")
				s.types("east, east, east, east").waits(45).reads("On the hull", "Your suit is beeping")
				s.waits(18).reads("Your oxygen is gone", "The pilot hauls you in", "Your tug")

				s.types("east, east, east, east, south, take all, wear lung").reads("30 scrip", "of 120")
				s.types("north, north, take coil, south, west, west, south, solder").reads("You need a workbench")
				s.types("take scrap, west, solder, east, south, use fuse, look").reads("a reactor fuse", "The core glows")

				s.types("north, north, north, west, take stim, east, north, north").reads("The bridge door is sealed")
				s.types("hack, hack").reads("You can hack again in 6 seconds")
				s.types("use stim").repeats("hack", "greets you as the captain")
				s.waits(63).reads("The stim wears off")

				s.types("north").repeats(skill, "has been defeated")
				s.types("take recorder, south, south, south, west, west, talk pilot, look").reads("200 scrip", "course on the screen")
			})
		}
	}
}

func TestShootingUsesUpAmmunition(t *testing.T) {
	s := board(t, 1)
	s.types("east, east, south").repeats("shoot loader", "has been defeated")
	if s.types("score").hasRead("12 of 24") {
		t.Errorf("no ammunition was used:\n%s", s.Out.String())
	}
	s.reads("of 24")
}

func TestTheLockerAndTheBoardOutlastARestart(t *testing.T) {
	s := board(t, 1)
	s.types("east, stow carbine, post Mind the sentry.").reads("You stow a carbine", "You pin up")
	s.types("shoot").reads("You need a carbine")
	s.Reopen(s.Zone.Layout)
	s.Do("Ann enters")
	s.types("notices, unstow").reads("Ann wrote: Mind the sentry.", "You receive a carbine")
	s.types("unstow").reads("Your locker is empty")
}
