package realm

import (
	"slices"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/state"
)

var banks = []content.RoomID{
	"tide/gull-bank", "tide/maiden-sand", "tide/spit", "tide/middle-ground", "tide/cockle-hard", "tide/long-sand",
}

// afterTheEnding returns a band that has played the story, and has not yet been out on the sands.
func afterTheEnding(t *testing.T, seed int, callings ...string) *band {
	all := bandOf(lowWater(t, seed), callings...)
	all.playThrough(false)
	return all
}

func (all *band) passWeeks(weeks int) {
	all.Now += game.Tick(weeks) * 7 * 24 * 60 * 60 * game.Second
	all.Step(game.Input{Kind: game.Wake})
	all.Do("wait 5")
}

// wrecks returns the wreck that lies on each bank, and fails unless there is exactly one.
func (b *bot) wrecks() (kinds []string) {
	b.Helper()
	for _, bank := range banks {
		b.standAt(bank)
		if floor := b.here().Floor; len(floor) != 1 {
			b.Fatalf("%s has %d wrecks", bank, len(floor))
		}
		kinds = append(kinds, b.here().Floor[0].Kind)
	}
	return kinds
}

func (all *band) salvage(banks ...content.RoomID) {
	for _, bank := range banks {
		for _, b := range all.bots {
			b.standAt(bank)
			b.enter("enter wreck")
		}
		all.bots[0].reads("salvage", "is at home")
		all.take("beat lodger")
		for _, b := range all.bots {
			b.reads("salvage", "You sledge it back")
			b.reads("salvage", "You have had your load")
		}
	}
}

func TestEachWeekLaysTheWrecksOutAnewAndAlikeOnEveryServer(t *testing.T) {
	one, other := bandOf(lowWater(t, 1), "warden"), bandOf(lowWater(t, 2), "warden")
	var last, seen []string
	for range 10 {
		one.passWeeks(1)
		other.passWeeks(1)
		wrecks := one.bots[0].wrecks()
		if elsewhere := other.bots[0].wrecks(); slices.Equal(wrecks, last) || !slices.Equal(wrecks, elsewhere) {
			t.Fatalf("this week has %v, and had %v; another server has %v", wrecks, last, elsewhere)
		}
		last = wrecks
		seen = append(seen, wrecks...)
	}
	if kinds := slices.Compact(slices.Sorted(slices.Values(seen))); len(kinds) != 12 {
		t.Errorf("ten weeks brought only %v", kinds)
	}
}

func TestARestartKeepsTheWeeksWork(t *testing.T) {
	alone := afterTheEnding(t, 1, "warden")
	alone.salvage(banks[0])
	before := alone.bots[0].wrecks()
	alone.Reopen(alone.Zone.Layout)
	alone.Do("Ann enters")
	b := &bot{Stage: alone.Stage, Hero: alone.Hero("Ann")}
	b.Do("wait 5")
	if after := b.wrecks(); !slices.Equal(after, before) {
		t.Errorf("the wrecks were %v, and are %v", before, after)
	}
	b.standAt("tide/tent")
	b.reads("ledger", "This week: 1 of the 6 loads")
	b.reads("chart", "(you have had your load)")
}

func TestEveryonesLoadsBuildTheLighthouseAndAShareWaits(t *testing.T) {
	two := afterTheEnding(t, 1, "warden", "mourner")
	two.salvage(banks[:3]...)
	two.bots[0].standAt("tide/tent")
	two.bots[0].reads("ledger", "Loads this week: Ann 3, Bob 3.")
	two.passWeeks(30)
	for _, b := range two.bots {
		coins := b.Gold
		for range 2 {
			b.standAt("tide/cairn")
			b.enter("north")
		}
		if share := 500 * min(state.Level(b.Hero), 15) / 15; b.Gold != coins+share {
			t.Errorf("%s was paid %d, not %d", b.Name, b.Gold-coins, share)
		}
	}
	b := two.bots[0]
	b.reads("ledger", "Tide 1: 6 loads, and a course was laid.")
	b.reads("ledger", "This week: 0 of the 6 loads")
	b.reads("curios", "You have 3 of the 12 curios: ")
	b.reads("east", "COURSES LAID: 1.")
	two.salvage(banks[0])
}

func TestTheAnchorDragsALoneHeroToDeath(t *testing.T) {
	alone := bandOf(lowWater(t, 1), "warden")
	alone.playThrough(true)
	b := alone.bots[0]
	b.standAt("tide/anchorage")
	b.reads("salvage", "those who have beaten the anchor")
	alone.take("beat anchor")
	if b.deaths == 0 {
		t.Error("one hero has beaten it")
	}
}

func TestTheSandsAreClosedUntilTheEndingButAFriendCanBeBrought(t *testing.T) {
	veteran := afterTheEnding(t, 1, "warden").bots[0]
	friend := newBot(veteran.Stage, "Bob", "warden")
	friend.standAt("tide/moorings")
	friend.reads("south", "The sands are closed")
	veteran.standAt("tide/moorings")
	friend.reads("south", "The sands are closed")
	friend.enter("follow ann")
	veteran.enter("south")
	if friend.Hero.Room != "tide/tent" {
		t.Errorf("the friend is left at %s", friend.Hero.Room)
	}
}

func TestABoatIsBoughtFittedShownAndSailed(t *testing.T) {
	b := afterTheEnding(t, 1, "warden").bots[0]
	b.Gold = 10_000
	b.standAt("tide/moorings")
	b.reads("boat", "You have no boat")
	for _, line := range []string{"buy skiff", "buy kettle", "buy hammock", "buy geraniums"} {
		b.enter(line)
	}
	b.reads("fit", "A skiff has room for 2 fittings")
	b.reads("paint puce", "you can paint her red")
	b.reads("paint her red", "Ann has a red skiff.")
	b.reads("paint red", "that colour already")
	b.reads("name boat Turnip", "Ann has a red skiff, the Turnip.")
	b.reads("sail works", "She can take you to: marsh.")
	b.enter("buy smack")
	b.reads("fit", "There are geraniums in the scuppers.")
	if spent := 10_000 - b.Gold; spent != 6800 {
		t.Errorf("it has all cost %d", spent)
	}
	friend := newBot(b.Stage, "Bob", "warden")
	friend.standAt("tide/moorings")
	friend.reads("boat ann", "Ann has a red smack, the Turnip. A kettle is on")
	b.reads("sail to the whale", "The whale is looking at you")
	b.reads("sail home", "The moorings")
	b.reads("look boat", "Yours is the best of them")
	b.reads("board boat", "You step aboard")
}

func TestAFloorFullOfLitterKeepsNoWreckAway(t *testing.T) {
	alone := bandOf(lowWater(t, 1), "warden")
	alone.passWeeks(1)
	b := alone.bots[0]
	b.standAt(banks[0])
	for len(b.here().Floor) < content.MaxThings {
		b.realm().AddToFloor(b.here(), state.FloorThing{Thing: b.realm().NewThing("town/pie")})
	}
	b.Rebase()
	alone.passWeeks(1)
	b.reads("enter wreck", "Aboard the")
}

func TestTheSandsUnderstandWhatPeopleType(t *testing.T) {
	alone := afterTheEnding(t, 1, "warden")
	b := alone.bots[0]
	b.standAt("tide/tent")
	b.reads("read ledger", "This week: 0 of the 6 loads")
	b.reads("read chart", "Gull Bank: the ")
	b.standAt("tide/gull-bank")
	b.reads("board wreck", "Aboard the ")
	alone.take("beat lodger")
	b.reads("get load", "You sledge it back")
	b.reads("ledger", "1 of this week's 6 loads")
	b.reads("leave", "The cairn")
}
