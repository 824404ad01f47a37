package realm

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/event"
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
	all.Do("wait 10")
	if strings.Contains(all.Out.String(), "\n  !") {
		all.Fatal("a script has failed")
	}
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

func (b *bot) snag() string {
	snag, _ := b.realm().Flags.Of(state.RoomOwner(b.Hero.Room)).Get("snag", "").(string)
	return snag
}

// board takes the band into the wreck on a bank.
func (all *band) board(bank content.RoomID) {
	for _, b := range all.bots {
		b.standAt(bank)
		b.enter("enter wreck")
	}
}

// solve deals with a wreck's snag by trying its buttons at random, and so fails if it has no solution that can be tapped.
func (b *bot) solve() {
	b.Helper()
	p := tapper{bot: b}
	wreck := b.Hero.Room
	if b.snag() == "mess-tin" {
		b.Pack = append(slices.Clip(b.Pack), b.realm().NewThing("town/pie"), b.realm().NewThing("town/stew"))
		b.Rebase()
	}
	b.Out.Reset()
	isSolved := func() bool { return strings.Contains(b.Out.String(), "cargo can be salvaged") }
	if b.snag() == "strongroom" {
		p.press("read log")
		for i := 0; i < len(banks) && !isSolved(); i++ {
			b.standAt(banks[i])
			p.press("dig")
		}
		b.standAt(wreck)
	}
	dice := rand.New(rand.NewPCG(1, 1))
	isIdle := func(c event.Choice) bool {
		return strings.HasPrefix(c.Line, "choices look") || c.Line == "choices salvage"
	}
	for tries := 0; !isSolved(); tries++ {
		buttons := slices.DeleteFunc(slices.Clone(p.status().Targets), func(c event.Choice) bool {
			return isIdle(c) || !strings.HasPrefix(c.Line, "choices ")
		})
		if tries == 400 || len(buttons) == 0 {
			b.Fatalf("the %s cannot be dealt with", b.snag())
		}
		p.tap(buttons[dice.IntN(len(buttons))].Line)
		b.Do("wait 1")
	}
}

// salvage has each bot bring in one load from each of some banks.
func (all *band) salvage(banks ...content.RoomID) {
	for _, bank := range banks {
		all.board(bank)
		snag := all.bots[0].snag()
		if snag == "" || snag == "sea-chest" {
			all.bots[0].reads("salvage", "is at home")
			all.take("beat lodger")
		}
		for _, b := range all.bots {
			switch snag {
			case "":
				b.reads("salvage", "You sledge it back")
			case "sea-chest":
				b.reads("salvage", "keep the chest, or return it")
				b.reads("keep chest", "You sledge it back")
			default:
				if b.reads("salvage", ""); strings.Contains(b.Out.String(), "You sledge") {
					b.Fatalf("the %s keeps nobody from the cargo", snag)
				}
				b.solve()
				b.reads("salvage", "You sledge it back")
			}
			b.reads("salvage", "You have had your load")
		}
	}
}

func TestWrecksAskSomethingNewEachWeekAndAllOfItCanBeTapped(t *testing.T) {
	alone := afterTheEnding(t, 1, "warden")
	b := alone.bots[0]
	var last []string
	for range 18 {
		alone.passWeeks(1)
		var snags []string
		for _, bank := range banks[1:] {
			alone.salvage(bank)
			snags = append(snags, b.snag())
			if len(b.here().Floor) != 2 {
				t.Fatalf("%s has %d things, and not its cargo and one snag", b.Hero.Room, len(b.here().Floor))
			}
		}
		if slices.Equal(snags, last) {
			t.Errorf("two weeks have %v", snags)
		}
		last = snags
	}
	b.reads("title", "the Handy")
}

func TestAFollowerWhoHasNotFinishedBringsInNoLoads(t *testing.T) {
	alone := afterTheEnding(t, 1, "warden")
	alone.salvage(banks[0])
	friend := newBot(alone.Stage, "Bob", "warden")
	friend.standAt(alone.bots[0].Hero.Room)
	coins := friend.Gold
	friend.reads("salvage", "1 of the 12 curios")
	friend.reads("ledger", "1 of this week's 6 loads")
	if friend.Gold != coins {
		t.Errorf("the friend is paid %d", friend.Gold-coins)
	}
}

func TestOnlookersTakeNoCreditFromThoseWhoBeatTheAnchor(t *testing.T) {
	s := lowWater(t, 1)
	var bots []*bot
	for i := range 26 {
		b := newBot(s, fmt.Sprint("Hero", i), "warden")
		b.standAt("tide/anchorage")
		if i > 12 {
			b.enter("follow Hero12")
		}
		bots = append(bots, b)
	}
	s.Do("wait 5")
	bots[12].here().Monsters[0].Health = 1
	s.Rebase()
	bots[12].enter("kill anchor")
	s.WaitForFights()
	s.Do("wait 1")
	for i, b := range bots {
		if isCredited := state.Of(b.Hero).Flags.IsSet("weighed"); isCredited != (i >= 12) {
			t.Errorf("%s is credited: %v", b.Name, isCredited)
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
		if slices.ContainsFunc(wrecks, func(wreck string) bool { return slices.Contains(last, wreck) }) {
			t.Errorf("this week's %v share a ship with the last's %v", wrecks, last)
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
	if b.reads("boat", "Ann has"); strings.Contains(b.Out.String(), "Bob |") {
		t.Error("the whole room is shown the boat")
	}
	b.reads("show boat", "Bob |")
	b.Do("Ann> leave")
	friend.reads("boat ann", "Ann has a red smack, the Turnip. A kettle is on")
	friend.reads("boats", "Ann has a red smack")
	friend.reads("boat "+strings.Repeat("é", 100), "No board has that name")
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

func TestTheScriptsCanAffordTheFinestBoats(t *testing.T) {
	s := lowWater(t, 1)
	var b *bot
	for i := range 11 {
		b = newBot(s, fmt.Sprint("Hero", i), "warden")
		c := state.Of(b.Hero)
		c.Flags = c.Flags.With("curios", 12)
		for n := range 12 {
			c.Flags = c.Flags.With(fmt.Sprint("curio-", n+1), "a stamp with the queen upside down")
		}
		for n := range 100 {
			c.Flags = c.Flags.With(fmt.Sprint("deed-", n), true)
		}
		for item := range strings.FieldsSeq("lugger kettle hammock geraniums stove ships-cat bunting harmonium figurehead gilding") {
			b.Pack = append(slices.Clip(b.Pack), b.realm().NewThing("tide/"+item))
		}
		b.standAt("tide/moorings")
		b.reads("fit", "Type fit again")
		b.reads("fit", "Type fit again")
		b.reads("fit", "Her stern is gilded")
		b.reads("christen Second Thoughts", "the Second Thoughts")
		b.Do("wait 1")
	}
	b.reads("boats", "Hero7 has a tarred lugger")
}
