package realm

import (
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/gametest"
)

// ratCellar has two rooms and a rat. It ends inside the rat's table.
const ratCellar = `
	[room.hall]
	name = "Hall"
	monsters = "rat"
	exits.east = "vault"
	[room.vault]
	name = "Vault"
	exits.west = "hall"
	[monster.rat]
	name = "a rat"
	health = 500
	damage = 1
`

func withRules(t testing.TB, rules, area string) *content.Layout {
	files := oneArea(area)
	files["realm.toml"].Data = []byte("start = 'a/hall'\n" + rules)
	return load(t, files)
}

func newSceneWithRules(t *testing.T, rules, area string) *scene {
	s := &scene{gametest.NewStage(t, open(withRules(t, rules, area), 1, gametest.Pace), setUps...), area}
	s.Do("Ann enters")
	return s
}

func (s *scene) editRules(rules string) {
	s.Step(game.Input{Kind: game.Reload, Layout: withRules(s, rules, s.area)})
}

func TestAnEditThatRemovesFightsEndsThem(t *testing.T) {
	s := newSceneWithRules(t, "", ratCellar)
	s.play("Bob enters", "Ann> attack rat", "Bob> attack rat", "wait 3", "Ann> guard")
	s.editRules("rules = 'none'")
	if enemies := s.Zone.Status(s.Hero("Ann")).Enemies; len(enemies)+len(s.Zone.Fights) > 0 {
		t.Fatalf("the enemies are %v, and the fights %v", enemies, s.Zone.Fights)
	}
	s.expect("Vault", "wait 9", "Ann> east")
}

func TestAFightingMonsterFollowsAnEditOfTheRules(t *testing.T) {
	const hex = "[effect.hexed]\nrounds = 2\n[skill.hex]\nfor = 'everyone'\ntarget = 'foe'\ndoes.hexed = 1"
	s := newSceneWithRules(t, hex, ratCellar)
	s.expect("; hexed", "Ann> hex rat", "wait 3")
	s.editRules("[effect.blessed]\nprevents = ['acting']")
	s.expect("The rat hits you", "wait 9")
}

func TestAScriptsOutcomeNeitherEmptiesAFightNorStartsOne(t *testing.T) {
	const script = "calls = 'rat'\nscript = \"def on_round(hero, n): me.change('nerve', -1)\\ndef on_enter(hero): me.change('pride', -1)\""
	const rules = `
		value.nerve = { start = 1, when_empty = [{ does = "escape" }] }
		value.pride = { start = 1, when_empty = [{ does = "summon" }] }`
	s := newSceneWithRules(t, rules, ratCellar+script)
	s.expectNo("Second rat", "Ann> attack rat", "wait 3")
	s.expect("You hit the rat", "Ann> attack", "wait 3")
}

func TestAFightEndsWhenATickSwapsItsHeroForAMonster(t *testing.T) {
	const rules = `
		heroes.on_join = [{ effect = "fear" }]
		effect.fear = { seconds = 9, on_tick = [{ set = "nerve", amount = 0, on = "foes" }, { does = "vanish" }] }
		value.nerve = { start = 1, when_empty = [{ does = "summon" }] }`
	s := newSceneWithRules(t, rules, ratCellar+"calls = 'rat'")
	s.expect("Vault", "wait 1", "Ann> attack rat", "wait 2")
}

func TestChangingCallingRefillsNothing(t *testing.T) {
	const rules = `rules = "none"
		value.ammo.max = "9 if calling == 'gunner' else 4"
		calling.gunner = { about = "shoots", values.ammo = 9 }
		calling.cook = { about = "cooks", values.ammo = 3 }
		skill.fire = { for = "everyone", costs.ammo = 8 }`
	s := newSceneWithRules(t, rules, ratCellar)
	s.expect("Ammo: 3 of 4", "Ann> calling cook", "Ann> score")
	s.expect("Ammo: 0 of 4", "Ann> calling gunner", "Ann> fire", "Ann> calling cook", "Ann> score")
	s.expect("Ammo: 1 of 9", "the server crashes", "Ann enters", "Ann> calling gunner", "Ann> score")
}

func TestAnEffectOfAFewRoundsHoldsNobodyOutsideAFight(t *testing.T) {
	for _, duration := range []string{"lasts = 'turn'", "lasts = 'round'", "rounds = 2"} {
		rules := "skill.nap = { for = 'everyone', outcomes = [{ effect = 'dazed' }] }\n[effect.dazed]\nprevents = ['moving']\n" + duration
		s := newSceneWithRules(t, rules, ratCellar)
		s.expect("You cannot go anywhere", "Ann> nap", "Ann> east")
		s.expect("Vault", "wait 6", "Ann> east")
	}
}

func TestAHeroWhoDiesOfAStepDoesNotTakeIt(t *testing.T) {
	s := newSceneWithRules(t, "heroes.on_move = [{ does = 'die' }]", ratCellar)
	s.expectNo("Vault", "Ann> east")
}

func TestOnlyANewHeroGetsTheStartingCoins(t *testing.T) {
	s := newSceneWithRules(t, "heroes.coins = '20 + 5 * level'\nskill.tip = { for = 'everyone', costs.coins = 4 }", ratCellar)
	s.expect("Coins: 25", "Ann> score")
	s.expect("Coins: 21", "Ann> tip", "Ann> calling rogue", "the server crashes", "Ann enters", "Ann> score")
}

func TestShowGivesAValuesLabel(t *testing.T) {
	const rules = `rules = "none"
		value.date = { label = "{show season}, {show heat}" }
		value.season = { start = 1, label = "{if season}summer{else}spring{end}" }
		value.heat = { start = 30, label = "{show heat} degrees" }
		value.hen = { start = 2, label = "hen {show egg}" }
		value.egg = { start = 3, label = "egg {show hen}" }
		skill.muse = { for = "everyone", outcomes = ["{show date}; {show season + 0}; {show hen}."] }`
	s := newSceneWithRules(t, rules, "[room.hall]\nname = 'Hall'\ndescription = 'It is {show season}.'")
	s.expect("It is summer.", "Ann> look")
	s.expect("summer, 30 degrees; 1; hen egg 2.", "Ann> muse")
}

func TestRestSaysWhenItWouldNotHelp(t *testing.T) {
	s := newSceneWithRules(t, "value.energy.max = 9\nskill.dig = { for = 'everyone', costs.energy = 4 }", ratCellar)
	s.expect("You are fully rested.", "Ann> rest")
	s.expect("Resting would not help.", "Ann> dig", "Ann> rest")
}
