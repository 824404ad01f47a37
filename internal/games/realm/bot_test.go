package realm

import (
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/socials"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/game/gametest"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/verbs"
	"catacomb/internal/text"
)

// A bot acts only by commands, and decides only by what a player is shown.
type bot struct {
	*gametest.Stage
	*game.Hero
	commands, deaths int
	// lowest is the lowest percent of their health that the bot has had in any round.
	lowest      int
	onlyAttacks bool
}

func newBot(s *gametest.Stage, name, calling string) *bot {
	s.Do(name + " enters")
	b := &bot{Stage: s, Hero: s.Hero(name), lowest: 100}
	b.enter("calling " + calling)
	return b
}

func (b *bot) here() *state.Room { return actions.In(b.Zone).Room(b.Hero.Room) }

// enter reads a line as a session would.
func (b *bot) enter(line string) {
	word, rest := text.CutWord(line)
	in := game.Input{Kind: game.Go, Text: line}
	switch {
	case socials.IsSmallTalk(word):
		in = game.Input{Kind: "say", Text: line}
	case slices.Contains(b.Zone.Vocabulary().IdleWords, word):
		in.Kind = game.Custom
	}
	for _, v := range b.Zone.Verbs() {
		if v.Name == word || slices.Contains(v.Aliases, word) {
			in = game.Input{Kind: v.InputKind(), Text: rest}
		}
	}
	if slices.Contains(actions.CustomVerbs(actions.In(b.Zone), b.Hero), word) {
		in = game.Input{Kind: game.Custom, Text: line}
	}
	b.commands++
	fmt.Fprintf(&b.Out, "%s> %s\n", b.Name, line)
	b.Send(b.Name, in)
}

func (b *bot) name(t game.Thing) string { return content.WithoutArticle(b.Item(t).Name) }

func heals(item *content.Item) int { return item.Use["heal"] }

// answer returns what a boss's warning asks of the bot, if anything.
func (b *bot) answer(m *game.Monster) string {
	sheet := b.Sheet()
	isAimedHere := m.Aim == b.Hero.ID
	canGuard := sheet.Breath >= sheet.GuardCost
	switch m.Intent {
	case "heavy", "cast_off", "hew":
		if isAimedHere && canGuard {
			return "guard"
		}
	case "wring", "beckon", "drown":
		if m.Intent == "wring" && isAimedHere && canGuard {
			return "guard"
		}
		if 2*b.Health < b.MaxHealth {
			return b.eat()
		}
	case "reckon", "foreclose":
		return "attack junior"
	case "draw_back", "run_out":
		if canGuard {
			return "guard"
		}
		return b.eat()
	case "devour":
		held := b.Zone.Catalog.Rules.Effects.Get("held")
		for _, friend := range b.Zone.FightersIn(b.Hero.Room) {
			if friend != b.Hero && friend.Stats.Amount(held) > 0 && canGuard {
				return "guard " + friend.Name
			}
		}
	}
	return ""
}

// eat returns the order to eat the best food in the pack, or "" if there is none.
func (b *bot) eat() string {
	if len(b.Pack) == 0 {
		return ""
	}
	food := slices.MaxFunc(b.Pack, func(x, y game.Thing) int { return heals(b.Item(x)) - heals(b.Item(y)) })
	if heals(b.Item(food)) == 0 {
		return ""
	}
	return "eat " + b.name(food)
}

// order answers each warning, eats when low, and spends any spare breath on the calling's first skill.
func (b *bot) order() string {
	if b.onlyAttacks {
		return "attack"
	}
	b.lowest = min(b.lowest, 100*b.Health/b.MaxHealth)
	sheet := b.Sheet()
	foes, threat := b.Zone.Monsters.In(b.Hero.Room), 0
	for _, m := range foes {
		if answer := b.answer(m); answer != "" {
			return answer
		}
		_, most := combat.DamageRange(b.Zone, m, b.Hero)
		threat += most
	}
	if b.Health-threat < b.MaxHealth/4 && b.eat() != "" {
		return b.eat()
	}
	target := foes.Target(0)
	if skill := sheet.Skills[0]; sheet.Breath > skill.Breath && target.Intent != "brace" {
		return skill.Name
	}
	return fmt.Sprint("attack ", target.Number)
}

func worth(item *content.Item) int {
	return item.Armor + item.Damage[0] + item.Damage[1] + len(item.Traits)
}

// replaces returns what must come off for an item, if it is any better.
func (b *bot) replaces(item *content.Item) (worst []game.Thing, isBetter bool) {
	if item.Slot == "" || item.Level > state.Level(b.Hero) || worth(item) == 0 {
		return nil, false
	}
	worn := slices.DeleteFunc(slices.Clone(b.Worn), func(t game.Thing) bool { return b.Item(t).Slot != item.Slot })
	if len(worn) < b.SlotCapacity(item.Slot) {
		return nil, true
	}
	slices.SortFunc(worn, func(x, y game.Thing) int { return worth(b.Item(x)) - worth(b.Item(y)) })
	return worn[:1], worth(item) > worth(b.Item(worn[0]))
}

func (b *bot) dress() {
	for _, t := range slices.Clone(b.Pack) {
		if old, isBetter := b.replaces(b.Item(t)); isBetter {
			for _, off := range old {
				b.enter("remove " + b.name(off))
			}
			b.enter("wear " + b.name(t))
		}
	}
}

func (b *bot) shop() {
	const meals = 3
	b.dress()
	for _, t := range slices.Clone(b.Pack) {
		if item := b.Item(t); b.here().HasBuyer() && item.Slot != "" && item.Price > 0 && !t.Bound && !item.Light && item.Level <= state.Level(b.Hero) {
			b.enter("sell " + b.name(t))
		}
	}
	wares := actions.In(b.Zone).Wares(b.Hero, b.here(), state.MaxWares)
	if len(wares) == 0 {
		b.Fatalf("%s is no shop", b.Hero.Room)
	}
	food := slices.MaxFunc(wares, func(x, y state.Ware) int { return heals(b.Item(x.Thing)) - heals(b.Item(y.Thing)) })
	for n := len(state.HeldOfKind(b.Hero, food.Kind)); n < meals && heals(b.Item(food.Thing)) > 0 && food.Price <= b.Gold; n++ {
		b.enter("buy " + b.name(food.Thing))
	}
	for _, w := range wares {
		if _, isBetter := b.replaces(b.Item(w.Thing)); isBetter && w.Price <= b.Gold {
			b.enter("buy " + b.name(w.Thing))
			b.dress()
		}
	}
}

// A band is bots who take each step together.
type band struct {
	*gametest.Stage
	bots   []*bot
	fights int
	// beforeFight is called, if it is set, once the band has rested and found a monster that it means to beat.
	beforeFight func(*content.MonsterKind)
	// isLed leaves most steps to the first bot, whom the others follow.
	isLed bool
	// instead has the steps that take the place of some steps of the walkthrough, by their quest and step.
	instead map[[2]string]string
}

// await lets time pass until a condition holds, for at most five minutes.
func (all *band) await(what string, isSo func() bool) {
	for range 300 {
		if isSo() {
			return
		}
		all.Do("wait 1")
	}
	all.Fatalf("waited in vain for %s", what)
}

// fight plays the band's fight to its end, and reports whether there was one.
func (all *band) fight() bool {
	if len(all.Zone.Fights) == 0 {
		return false
	}
	all.fights++
	for len(all.Zone.Fights) > 0 {
		fight := all.Zone.Fights[0]
		round := fight.Round
		isOver := func() bool { return all.Zone.Fights.In(fight.Room) != fight || fight.Round != round }
		fighters := slices.DeleteFunc(slices.Clone(all.bots), func(b *bot) bool { return b.Noncombatant })
		for _, b := range fighters {
			if !isOver() {
				b.enter(b.order())
			}
		}
		all.await("a round", isOver)
		for _, b := range fighters {
			if b.Hero.Room != fight.Room {
				b.deaths++
			}
		}
	}
	return true
}

func (all *band) rest() {
	for _, b := range all.bots {
		b.dress()
		if b.Health < b.MaxHealth {
			b.enter("rest")
		}
	}
	all.await("health", func() bool {
		all.fight()
		return !slices.ContainsFunc(all.bots, func(b *bot) bool { return b.Health < b.MaxHealth || b.Sheet().Breath < b.Sheet().MaxBreath })
	})
}

func (all *band) beat(monster string, looter *bot) {
	leader := all.bots[0]
	all.rest()
	find := func() *state.Monster {
		return verbs.MonsterNamed(actions.In(all.Zone), leader.here(), monster, isHostile)
	}
	all.await(monster, func() bool { return find() != nil })
	if all.beforeFight != nil {
		all.beforeFight(find().Prototype())
	}
	leader.enter("kill " + monster)
	for _, b := range all.bots[1:] {
		b.enter("assist")
	}
	all.fight()
	if len(looter.here().Floor) > 0 {
		looter.enter("get all")
	}
}

func (all *band) win(count int, item, monster string) {
	for _, b := range all.bots {
		has := func() int {
			return len(slices.DeleteFunc(slices.Clone(b.Pack), func(t game.Thing) bool { return !strings.Contains(b.name(t), item) }))
		}
		for tries := 0; has() < count; tries++ {
			if tries > count {
				all.Fatalf("%d fights have not won %d %s", tries, count, item)
			}
			all.beat(monster, b)
		}
	}
}

// take carries out one step of a walkthrough.
func (all *band) take(step string) {
	var count int
	var item, monster string
	if _, err := fmt.Sscanf(step, "win %d %s from %s", &count, &item, &monster); err == nil {
		all.win(count, item, monster)
		return
	} else if monster, is := strings.CutPrefix(step, "beat "); is {
		all.beat(monster, all.bots[all.fights%len(all.bots)])
		return
	}
	actors := all.bots
	if all.isLed && !slices.Contains([]string{"shop", "recall", "buy pie", "wear oilskin", "salvage"}, step) {
		actors = actors[:1]
	}
	for _, b := range actors {
		if step == "shop" {
			b.shop()
			continue
		}
		from := b.Hero.Room
		b.enter(step)
		if strings.HasPrefix(step, "walk ") {
			all.finishWalk(b, step)
		} else if content.DirectionOf(step) != nil && b.Hero.Room == from {
			all.Fatalf("%s cannot go %s from %s", b.Name, step, from)
		}
		all.fight()
	}
}

// finishWalk sets out again after each ambush.
func (all *band) finishWalk(b *bot, step string) {
	isThere := verbs.PlaceNamed(actions.In(b.Zone), strings.TrimPrefix(step, "walk "))
	all.await(step, func() bool {
		if all.fight() && !isThere(b.here().Room) {
			b.enter(step)
		}
		return isThere(b.here().Room)
	})
}

func isHostile(kind *content.MonsterKind) bool { return !kind.Peaceful }

func (b *bot) realm() *actions.Realm { return actions.In(b.Zone) }

// looksAt returns the description that the bot is given, if any. It saves nothing, so a test can move the bot about freely.
func (b *bot) looksAt(word string) string {
	result := b.Zone.Step(b.Now, game.Input{Kind: game.Look, Hero: b.Hero.ID, Text: word})
	for _, sighting := range result.Events {
		if passage, isPassage := sighting.Event.(game.Narration); isPassage {
			return passage.Description
		}
	}
	return ""
}

// standAt puts the bot in a room without its walking there.
func (b *bot) standAt(room content.RoomID) {
	b.Zone.MoveHero(b.Hero, b.realm().Room(room).ID)
	b.Rebase()
	b.enter("look")
}

// reads enters a line, and fails the test unless the reply has some words.
func (b *bot) reads(line, want string) {
	b.Helper()
	b.Out.Reset()
	b.enter(line)
	if reply := b.Out.String(); !strings.Contains(reply, want) || strings.Contains(reply, "\n  !") {
		b.Fatalf("after %q, there is no %q", line, want)
	}
}
