package realm

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"catacomb/internal/content/classic"
	"catacomb/internal/game/gametest"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
)

// alteredWeir puts Ann in the weir, with some text of its files replaced in pairs of old and new.
func alteredWeir(t *testing.T, pairs ...string) *gametest.Stage {
	dir := t.TempDir()
	paths, _ := filepath.Glob("testdata/weir/*")
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, filepath.Base(path)), []byte(strings.NewReplacer(pairs...).Replace(string(data))), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	world, err := classic.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	s := gametest.NewStage(t, open(world.Layout, 1, gametest.Pace), setUps...)
	s.Do("Ann enters")
	return s
}

const (
	volesFlags   = "b 0 -200 S"
	volesNumbers = "2d4+4 1d2+0"
)

// fleeForGood flees until it works, and returns how many tries that took.
func fleeForGood(s *gametest.Stage) (tries int) {
	for ; state.IsFighting(s.Hero("Ann")); tries++ {
		play(s, "Ann has 20 health", "wait 3", "Ann> flee")
	}
	return tries
}

func TestAMonsterWithAMemoryAttacksOnlyItsAttacker(t *testing.T) {
	s := alteredWeir(t, volesFlags, "bl 0 -200 S", volesNumbers, "1d1+500 1d2+0")
	play(s, "Ann> go north", "Ann> attack vole")
	fleeForGood(s)
	if read := play(s, "Bob enters", "Bob> go north", "wait 20"); strings.Contains(read, "attacks") {
		t.Errorf("Bob has done the vole no harm:\n%s", read)
	}
	wantRead(t, play(s, "Ann> go north"), "The vole attacks you!")
}

func TestFleeingFromADeadEndFailsOneTimeInThree(t *testing.T) {
	const flights = 60
	s := alteredWeir(t, "1d1+199 1d1+6", "1d1+9999 1d1+0")
	s.Do("Ann> go south")
	tries := 0
	for range flights {
		play(s, "Ann has movement 50", "Ann> go south")
		tries += fleeForGood(s)
	}
	if tries < flights*5/4 || tries > flights*7/4 {
		t.Errorf("%d flights took %d tries", flights, tries)
	}
}

func TestAScavengerGivesUpWhatItTook(t *testing.T) {
	s := alteredWeir(t, volesFlags, "bc 0 -200 S")
	play(s, "Ann> go west", "Ann> take jerkin", "Ann> go east", "Ann> go north", "Ann> drop jerkin")
	wantRead(t, play(s, "wait 900"), "The vole takes")
	wantRead(t, play(s, "Ann> attack vole", "wait for the fight", "Ann> take all corpse"), "jerkin")
}

func TestAMonsterHitsWithTheWeaponThatItWields(t *testing.T) {
	for reset, isArmed := range map[string]bool{"E 1 3035 9 16": true, "G 1 3035 9": false} {
		catalog := alteredWeir(t, "G 1 3035 9", reset).Zone.Catalog
		if damage := catalog.Monsters["30/3040"].Damage; (damage == catalog.Items["30/3035"].Damage) != isArmed {
			t.Errorf("after %s, the vole does %v", reset, damage)
		}
	}
}

func TestNoHeroWalksIntoARoomForTheStaff(t *testing.T) {
	s := alteredWeir(t, "bank.\n~\n30 0", "bank.\n~\n30 k")
	wantRead(t, play(s, "Ann> go north"), "That place is only for the staff.")
}

func TestAHeroWakesAnother(t *testing.T) {
	s := alteredWeir(t)
	wantRead(t, play(s, "Bob enters", "Ann> wake bob", "Ann> wake"), "They are not asleep.", "You are awake already.")
	wantRead(t, play(s, "Bob> sleep", "Ann> sleep", "Ann> wake bob"), "Wake yourself first.")
	wantRead(t, play(s, "Ann> wake", "Ann> wake bob"), "Bob | You wake, and sit up.", "Ann | Bob wakes.")
	if actions.CheckHands(actions.In(s.Zone), s.Hero("Bob")) != nil {
		t.Error("Bob is still asleep")
	}
}
