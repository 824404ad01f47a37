package realm

import (
	"strings"
	"testing"
	"testing/fstest"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/gametest"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
)

const kennelRooms = `
room.shop = { name = "The Kennel", pet_shop = "pen", exits = { north = "yard" } }
room.pen = { name = "The Pen", monsters = "dog" }
room.yard = { name = "The Yard", monsters = "ogre", exits = { south = "shop" } }
monster.dog = { name = "a dog", level = 2 }
monster.ogre = { name = "an ogre", level = 3, health = 200, damage = [9, 9], moves = ["strike"] }
`

// kennel returns a realm with the default rules and a pet shop, with some text replaced in pairs of old and new.
func kennel(t *testing.T, pairs ...string) *content.Layout {
	rooms := strings.NewReplacer(pairs...).Replace(kennelRooms)
	return load(t, fstest.MapFS{"realm.toml": {Data: []byte(`start = "a/shop"`)}, "a.toml": {Data: []byte(rooms)}})
}

func play(s *gametest.Stage, lines ...string) string {
	s.Helper()
	s.Out.Reset()
	for _, line := range lines {
		s.Do(line)
	}
	return s.Out.String()
}

func wantRead(t *testing.T, read string, wanted ...string) {
	t.Helper()
	for _, words := range wanted {
		if !strings.Contains(read, words) {
			t.Errorf("%q is not in:\n%s", words, read)
		}
	}
}

func TestAPetFightsAndDiesUnderTheDefaultRules(t *testing.T) {
	s := gametest.NewStage(t, open(kennel(t), 1, gametest.Pace), setUps...)
	wantRead(t, play(s, "Ann enters", "Ann has 100 gold", "Ann> buy dog"), "You buy a dog for 100 coins")
	wantRead(t, play(s, "Ann> go north", "Ann> order dog attack ogre", "wait 3"), "Ann's dog hits the ogre", "The ogre hits Ann's dog")
	h := s.Hero("Ann")
	for rounds := 0; rounds < 10 && len(h.Pets) > 0; rounds++ {
		play(s, "Ann> order dog rescue", "wait 3")
	}
	if len(h.Pets) != 0 || h.Experience != 0 || h.Gold != 0 || h.Kills != 0 || !state.IsFighting(h) {
		t.Errorf("Ann has %d pets, %d experience and %d coins", len(h.Pets), h.Experience, h.Gold)
	}
}

func TestAPetOutlastsAnEditThatRemovesItsKind(t *testing.T) {
	s := gametest.NewStage(t, open(kennel(t), 1, gametest.Pace), setUps...)
	play(s, "Ann enters", "Ann has 100 gold", "Ann> buy dog")
	s.Step(game.Input{Kind: game.Reload, Layout: kennel(t, "dog", "cat")})
	if read := play(s, "the server crashes", "Ann enters"); strings.Contains(read, "Ann's") {
		t.Errorf("a pet has no kind:\n%s", read)
	}
	s.Step(game.Input{Kind: game.Reload, Layout: kennel(t, "a dog", "a big dog")})
	wantRead(t, play(s, "Ann> look"), "Ann's big dog is here.")
}

// archmage puts a mage of the highest level on the towpath of the weir, beside its vole.
func archmage(t *testing.T) (*gametest.Stage, *game.Hero) {
	s := gametest.NewStage(t, open(weir(t), 1, gametest.Pace), setUps...)
	play(s, "Ann enters", "Ann> calling mage", "Ann gains 8000000 experience", "wait 200", "Ann masters every skill", "Ann> go north")
	return s, s.Hero("Ann")
}

// castUntilAPetComes casts a spell that may fail, and returns what was read of the last try.
func castUntilAPetComes(s *gametest.Stage, cast func()) (read string) {
	h := s.Hero("Ann")
	for pets, tries := len(h.Pets), 0; len(h.Pets) == pets && tries < 20; tries++ {
		play(s, "Ann has mana 300")
		cast()
		read = s.Out.String()
	}
	return read
}

func TestACharmGivesNoSpoilsAndWearsOff(t *testing.T) {
	s, h := archmage(t)
	experience := h.Experience
	wantRead(t, castUntilAPetComes(s, func() { s.Do("Ann> cast 'charm person' vole") }), "The vole now follows you.")
	room := actions.In(s.Zone).Peek(h.Room)
	if state.IsFighting(h) || len(room.Monsters) != 0 || len(room.Floor) != 0 || h.Gold != 0 || h.Experience != experience {
		t.Errorf("the room has %v and %v, and Ann has %d coins", room.Monsters, room.Floor, h.Gold)
	}
	wantRead(t, play(s, "Ann> go south", "wait 600", "the server crashes", "Ann enters"), "Ann's vole is here.")
	wantRead(t, play(s, "wait 6000"), "Ann's vole shakes off the charm")
	if pets := s.Hero("Ann").Pets; len(pets) != 0 {
		t.Errorf("Ann still has %v", pets)
	}
}

func TestSpellsMakeADoubleAndAZombie(t *testing.T) {
	s, h := archmage(t)
	r := actions.In(s.Zone)
	animate := func() {
		_ = actions.Cast(r, actions.Hero(h), 30, "animate_dead", actions.Hero(h))
		s.Rebase()
	}
	animate()
	if len(h.Pets) != 0 {
		t.Error("a zombie has risen from no corpse")
	}
	play(s, "Ann> attack vole", "wait for the fight")
	castUntilAPetComes(s, animate)
	castUntilAPetComes(s, func() { s.Do("Ann> cast clone") })
	read := play(s, "the server crashes", "Ann enters")
	wantRead(t, read, "Ann's zombie is here.", "Ann's double is here.")
	if strings.Contains(read, "corpse") || s.Hero("Ann").Pets[1].Prototype().Level != 10 {
		t.Errorf("the corpse is still there, or the double is not of level 10:\n%s", read)
	}
}

func TestTheStockPetShopsSell(t *testing.T) {
	layout, _ := published(t, "circle")
	s := gametest.NewStage(t, open(layout, 1, gametest.Pace), setUps...)
	play(s, "Ann enters", "Ann has 300 gold")
	_ = actions.Teleport(actions.In(s.Zone), actions.Hero(s.Hero("Ann")), layout.Realm.RoomByNumber(3031).ID, nil)
	s.Rebase()
	wantRead(t, play(s, "Ann> list", "Ann> buy kitten", "Ann> recall"), "Kitten, 300 coins", "Ann's kitten is here.")
}

// The stage fails the test if a step changes a pet without having its hero saved.
func TestRandomPlayNeverDoublesOrStrandsAPet(t *testing.T) {
	withShop := weir(t)
	withShop.Start().PetShop = "30/3005"
	lines := strings.Split("buy 1|buy 1|go north|go south|go south|recall|attack|attack eel|flee|order all attack|order pet rescue|"+
		"order pet rest|order all assist|dismiss 2.pet|cast charm eel|cast charm bull|cast clone|cast armor pet|cast sleep pet|"+
		"cast fireball|look pet|group|follow ann|stand", "|")
	for _, layout := range []*content.Layout{withShop, kennel(t, `monsters = "ogre"`, `monsters = ["ogre", "dog", "dog"]`)} {
		s := gametest.NewStage(t, open(layout, 1, gametest.Pace), setUps...)
		play(s, "Ann enters", "Bob enters", "Ann> calling mage", "Ann gains 8000000 experience", "wait 200", "Ann masters every skill")
		dice := game.Dice(1)
		for range 600 {
			who := gametest.Pick(&dice, "Ann", "Bob")
			play(s, who+" has 5000 gold", who+" has mana 200", who+"> "+gametest.Pick(&dice, lines...), "wait 1")
			if dice.Roll(1, 100) == 1 {
				ann, bob := len(s.Hero("Ann").Pets), len(s.Hero("Bob").Pets)
				play(s, "the server crashes", "Ann enters", "Bob enters")
				if len(s.Hero("Ann").Pets) != ann || len(s.Hero("Bob").Pets) != bob {
					t.Fatalf("Ann had %d pets and Bob %d before the crash:\n%s", ann, bob, &s.Out)
				}
			}
			h := s.Hero(who)
			for _, pet := range h.Pets {
				if pet.Health < 1 || pet.Bond.Master != h || len(h.Pets) > state.MaxPets {
					t.Fatalf("%s has %d pets, of which one is %+v:\n%s", who, len(h.Pets), pet, &s.Out)
				}
			}
		}
	}
}
