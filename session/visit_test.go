package session

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"

	"catacomb/internal/content/native/nativetest"
	"catacomb/internal/wire"
)

const whatNext = "What next?"

// writeHollow puts the realm in the folder of worlds, with some text replaced, in pairs of old and new.
func (r *testServer) writeHollow(pairs ...string) {
	r.Helper()
	if r.worlds == "" {
		r.worlds = r.TempDir()
	}
	r.must(os.MkdirAll(filepath.Join(r.worlds, "hollow"), 0o755))
	for name, file := range nativetest.Hollow() {
		for i := 0; i < len(pairs); i += 2 {
			file.Data = bytes.ReplaceAll(file.Data, []byte(pairs[i]), []byte(pairs[i+1]))
		}
		r.must(os.WriteFile(filepath.Join(r.worlds, "hollow", name), file.Data, 0o644))
	}
}

func inHollow(t *testing.T, test func(r *testServer)) {
	t.Helper()
	onServer(t, func(r *testServer) {
		r.writeHollow()
		r.stop()
		r.start()
		test(r)
	})
}

func (p *client) visits() *client {
	p.Helper()
	return p.types("play hollow").waits(commitTime).reads("Exits: ", whatNext)
}

// killsRat starts on the green, and ends in the barn with 9 coins more.
func (p *client) killsRat() *client {
	p.Helper()
	return p.types("east\nkill rat").waits(15 * pace).reads("You gain 9 coins")
}

func TestACharacterOutlastsQuittingAStopAndACrash(t *testing.T) {
	inHollow(t, func(r *testServer) {
		r.keyed("Ann").visits().types("get key\nopen trap\ndrop bread").killsRat().quits()
		r.keyed("Ann").waits(commitTime).misses("Welcome to Hob").reads("The barn", "rat tail").types("get tail")
		r.stop()
		r.start()
		ann := r.keyed("Ann").waits(commitTime).reads("The barn").types("west").reads("funeral bread", "southeast, down\n").types("walk barn").reads("The barn")
		ann.types("west\nnorth\nbuy pie").waits(commitTime).reads("You buy a pie")
		r.crash()
		r.start()
		r.keyed("Ann").waits(commitTime).reads("The forge").types("inventory\nsouth\ntop\ntop server").reads("5 coins", "Iron key", "Rat tail", "Pie").
			reads("funeral bread", "southeast, down\n", "Levels", "Nobody is on")
	})
}

func TestAGuestWhoSetsAPasswordKeepsTheirCharacter(t *testing.T) {
	inHollow(t, func(r *testServer) {
		r.arrive("Ann").visits().killsRat().keptWith("secret1").quits()
		r.connect().types("Ann\nsecret1").waits(pace).reads("The barn").types("score").reads("Coins: 9")
		r.arrive("Bob").visits().killsRat().quits()
		r.arrive("Bob").visits().types("score").reads("Coins: 0")
	})
}

func TestAVisitLeavesAHeldRunAlone(t *testing.T) {
	for _, run := range []struct{ start, name, step, place string }{
		{"look", "catacomb", toGold, "Ann at 2,3"}, {"play descent", "descent", "east", "Ann at 0,1"}, {"play belfry", "belfry", "north", "Room 4"},
	} {
		t.Run(run.name, func(t *testing.T) {
			inHollow(t, func(r *testServer) {
				ann := r.keyed("Ann").types(run.start + "\n" + run.step).reads(run.place)
				ann.types("play hollow").waits(commitTime).misses("(yes, no)").reads("is held. Type play "+run.name, "The green")
				ann.types("north\nplay "+run.name).waits(pace).reads("The forge", run.place).visits().waits(pace)
				r.crash()
				r.start()
				ann = r.keyed("Ann").waits(pace).misses(run.place).reads("The forge").types("play " + run.name).waits(pace).reads(run.place)
				ann.types("history").reads("no")
				ann.quits()
				r.keyed("Ann").waits(pace).reads(run.place)
			})
		})
	}
}

func TestAnotherGameAsksAboutTheHeldRun(t *testing.T) {
	inHollow(t, func(r *testServer) {
		ann := r.keyed("Ann").types(toGold).visits()
		ann.types("play belfry").waits(pace).reads("Leave the 16 gold you carry behind").types("no").waits(pace).reads("Ann at 2,3", "The green")
		ann.types("play private 99").waits(pace).types("no").waits(pace).reads("The green")
		ann.waits(16*time.Minute).misses("Run over").types("play catacomb").waits(pace).reads("16 gold", "Ann at 0,0")
	})
}

func TestFriendsJoinAndWatchARealmOfAnySize(t *testing.T) {
	inHollow(t, func(r *testServer) {
		ann := r.arrive("Ann").visits()
		for i := range 40 {
			r.arrive("Hero" + string(rune('a'+i/26)) + string(rune('a'+i%26))).types("join Ann").waits(commitTime).reads("The green")
		}
		bob := r.arrive("Bob").types("watch Ann")
		ann.types("look\nwho").reads("and 30 more", "Hob Hollow").types("east")
		bob.reads("Ann | The barn")
		r.zonesInMemory(2)
	})
}

func TestOrdersOvertakeMovesAndFleeingDropsThem(t *testing.T) {
	inHollow(t, func(r *testServer) {
		ann := r.arrive("Ann").visits().types("east\nkill rat").types("west\nnorth").types("guard").reads("You will guard").waits(3 * pace).reads("You guard")
		ann.types("flee").waits(3*pace).reads("2 waiting moves were discarded", "You flee west", "The green").misses("The forge")
		ann.types("settings wait on\neast\nkill rat").reads("Your move").waits(30 * pace).misses("You hit").types("").reads("You hit")
	})
}

func TestAPurchaseIsNotToldUntilItIsSaved(t *testing.T) {
	inHollow(t, func(r *testServer) {
		ann := r.keyed("Ann").visits().killsRat().types("west\nnorth").waits(pace)
		mend := r.breakDisk()
		ann.types("buy pie").reads("You buy a pie", "That is not saved yet")
		r.arrive("Bob").types("play hollow").reads("nobody can enter a realm just now")
		mend()
		r.crash()
		r.start()
		r.keyed("Ann").waits(pace).types("inventory").reads("Pie")
	})
}

func TestAnEditReachesPlayersAndABrokenOneDoesNot(t *testing.T) {
	inHollow(t, func(r *testServer) {
		ann, bob := r.keyed("Ann").visits().types("north\nget lamp"), r.keyed("Bob").visits().types("north\nget sack")
		bob.quits()
		r.writeHollow(`exits.south = "green"`, `exits.south = "nowhere"`, "The forge", "The ruin")
		if _, problems := r.host.Worlds.Reload(); len(problems) == 0 {
			r.Error("a broken edit was taken")
		}
		r.ask(wire.Query{Op: wire.Reload})
		ann.types("look").reads("The forge")
		r.writeHollow("forge", "smithy", "sack", "poke")
		r.reload()
		ann.reads("your room is gone", "The green").types("inventory").reads("Horn lamp")
		bob = r.keyed("Bob").waits(pace).reads("your room is gone", "rebuilt without 1 thing", "The green")
		r.writeHollow()
		r.reload()
		bob.reads("you have a sack again")
	})
}

func TestADamagedCharacterIsLeftAsItIs(t *testing.T) {
	inHollow(t, func(r *testServer) {
		r.keyed("Ann").visits().quits()
		r.passes(pace)
		r.tamper(`UPDATE characters SET record = 'rubbish'`)
		r.keyed("Ann").waits(pace).reads("its record is damaged", "You rest at the camp").types("play hollow").waits(pace).reads("its record is damaged")
	})
}

func TestAnEmptyRealmWritesNothing(t *testing.T) {
	inHollow(t, func(r *testServer) {
		r.keyed("Ann").visits().killsRat().quits()
		r.passes(pace)
		mend := r.breakDisk()
		r.passes(30 * time.Minute)
		if pulse := r.ask(wire.Query{Op: wire.GetHealth}); pulse.SaveError != "" || pulse.Running != 1 {
			r.Errorf("%+v", pulse)
		}
		mend()
	})
}

func TestAServerCanOpenInARealm(t *testing.T) {
	inHollow(t, func(r *testServer) {
		r.host.Start = "hollow"
		r.connect().types("Ann").waits(pace).misses("0,0").reads("Welcome, Ann", "Welcome to Hob Hollow", "The green").types("play catacomb").waits(pace).reads("Ann at 0,0")
	})
}

func TestAGuestAtATerminalIsAskedBeforeQuittingLosesLevels(t *testing.T) {
	inHollow(t, func(r *testServer) {
		r.writeHollow("coins = 9", "coins = 9\nexperience = 200")
		r.reload()
		ann := r.connect(onXterm).types("Ann").visits().killsRat().reads("level 2")
		ann.types("quit").reads("type password", "Quit, and lose your character").types("no").reads("The barn")
		r.arrive("Bob").visits().killsRat().quits()
	})
}
