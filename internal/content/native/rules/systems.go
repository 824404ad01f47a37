package rules

import (
	"cmp"
	"fmt"
	"slices"

	"catacomb/internal/content/native/format"
	"catacomb/internal/content/ruleset"
)

func (c *compiler) compileHeroes() {
	c.subject = "[heroes]"
	written := c.all.Heroes
	c.rules.Heroes = ruleset.Heroes{
		PackSize:  written.Pack,
		Unarmed:   written.Unarmed,
		QuickUse:  c.formula(written.QuickUse, "quick_use", written.LineOf("quick_use")),
		Coins:     c.formula(written.Coins, "coins", written.LineOf("coins")),
		DeathCost: c.formula(written.DeathCost, "death_cost", written.LineOf("death_cost")),
		Triggers:  c.compileTriggers(&written.Triggers),
		HasMoney:  c.all.Money != nil,
	}
	if written.Coins != "" && c.all.Money == nil {
		c.fail(written.LineOf("coins"), "it gives coins, and these rules have no money", `add money = "coins"`)
	}
}

func (c *compiler) compileFights() {
	written := c.all.Fights
	if written == nil {
		return
	}
	c.subject = "[fights]"
	compile := func(key string, source format.Formula) ruleset.Formula {
		return c.formula(source, key, written.LineOf(key))
	}
	fights := &ruleset.Fights{
		Hit:           compile("hit", written.Hit),
		Damage:        compile("damage", written.Damage),
		MonsterHit:    compile("monster_hit", written.MonsterHit),
		MonsterDamage: compile("monster_damage", written.MonsterDamage),
		Blocked:       compile("blocked", written.Blocked),
		Doubled:       compile("doubled", written.Doubled),
		Parting:       compile("parting", written.Parting),
		Flees:         compile("flees", written.Flees),
		ArmorPercent:  compile("armor_percent", written.ArmorPercent),
		Strike:        c.rules.Skills.Get("strike"),
		Run:           c.rules.Skills.Get("run"),
		ShowsIntents:  written.Intents == nil || *written.Intents,
		IsAutomatic:   written.Automatic,
	}
	if written.MonsterHit == "" {
		fights.MonsterHit = fights.Hit
	}
	if written.MonsterDamage == "" {
		fights.MonsterDamage = fights.Damage
	}
	if fights.Strike == nil || fights.Run == nil || c.rules.Health == nil {
		c.fail(-1, "fights need the value health, and the skills strike and run", "")
		return
	}
	c.rules.Fights = fights
}

func (c *compiler) compileMonsters() {
	c.subject = "[monsters]"
	written := c.all.Monsters
	compile := func(key string, source format.Formula) ruleset.Formula {
		return c.formula(source, key, written.LineOf(key))
	}
	monsters := ruleset.Monsters{
		Health:        compile("health", written.Health),
		Least:         compile("least", written.Least),
		Most:          compile("most", written.Most),
		Coins:         compile("coins", written.Coins),
		Experience:    compile("experience", written.Experience),
		Attacks:       compile("attacks", written.Attacks),
		Assists:       compile("assists", written.Assists),
		Avenges:       compile("avenges", written.Avenges),
		Price:         compile("price", cmp.Or(written.Price, "50 * level")),
		Regain:        compile("regain", written.Regain),
		Remembers:     written.Remembers,
		CorpseSeconds: written.Corpse,
	}
	for _, list := range written.Moves {
		moves := ruleset.MoveList{Level: list.Level}
		for _, move := range list.Moves {
			if skill := find(c, &c.rules.Skills, "skill", move.Word, move.Line); skill != nil {
				moves.Moves = append(moves.Moves, skill.ID)
			}
		}
		monsters.Moves = append(monsters.Moves, moves)
	}
	slices.SortStableFunc(monsters.Moves, func(a, b ruleset.MoveList) int { return b.Level - a.Level })
	c.rules.Monsters = monsters
}

func (c *compiler) compileAdvancement() {
	written := c.all.Advancement
	if written == nil {
		return
	}
	c.subject = "[advancement]"
	advancement := &ruleset.Advancement{MaxLevel: written.MaxLevel, Kill: c.formula(written.Kill, "kill", written.LineOf("kill"))}
	for _, rank := range written.Ranks {
		advancement.Ranks = append(advancement.Ranks, string(rank))
	}
	next := c.formula(written.Next, "next", written.LineOf("next"))
	isReported := next.IsEmpty()
	thresholds := func(calling *ruleset.Calling) []int {
		hero := new(ruleset.Blank)
		context := ruleset.ContextOf(hero)
		hero.Stats.Fit(context, c.rules, calling, nil)
		totals := []int{0}
		for hero.Level = 1; hero.Level < written.MaxLevel; hero.Level++ {
			step := next.Eval(context)
			if step < 1 && !isReported {
				isReported = true
				cause := fmt.Sprintf("next gives %d at level %d", step, hero.Level)
				c.fail(written.LineOf("next"), cause, "make it at least 1 at every level")
			}
			totals = append(totals, totals[len(totals)-1]+max(1, ruleset.Clamp(step)))
		}
		return totals
	}
	advancement.Thresholds = thresholds(nil)
	for _, calling := range c.rules.Callings.All {
		calling.Thresholds = thresholds(calling)
	}
	c.rules.Advancement = advancement
}

func (c *compiler) compileClock() {
	written := c.all.Clock
	if written == nil {
		return
	}
	c.subject = "[clock]"
	c.rules.Clock = &ruleset.Clock{
		SecondsPerHour: cmp.Or(written.Hour, 1), Dawn: *written.Dawn, Dusk: written.Dusk, StartHour: *written.Start,
	}
	if *written.Dawn >= written.Dusk {
		c.fail(written.LineOf(""), "dawn is not before dusk", "write dawn = 6 and dusk = 20, for example")
	}
}

func (c *compiler) compileSight() {
	written := c.all.Sight
	if written == nil {
		return
	}
	c.subject = "[sight]"
	compile := func(key string, source format.Formula) ruleset.Formula {
		return c.formula(source, key, written.LineOf(key))
	}
	c.rules.Sight = ruleset.Sight{
		Dark:     compile("dark", written.Dark),
		InDark:   compile("in_dark", written.InDark),
		Sees:     compile("sees", written.Sees),
		SeesItem: compile("sees_item", written.SeesItem),
		Unheard:  compile("unheard", written.Unheard),
		Aura:     c.text(written.Aura, "aura", written.LineOf("aura")),
		ItemAura: c.text(written.ItemAura, "item_aura", written.LineOf("item_aura")),
	}
}

func (c *compiler) compilePractice() {
	written := c.all.Practice
	if written == nil {
		return
	}
	c.subject = "[practice]"
	if written.Costs.Word == "" {
		c.fail(written.LineOf(""), "it needs costs", `name a stored value, as in costs = "practices"`)
		return
	}
	practice := &ruleset.Practice{
		Costs:   c.storedValue(written.Costs),
		Gain:    c.formula(cmp.Or(written.Gain, "10"), "gain", written.LineOf("gain")),
		Most:    c.formula(cmp.Or(written.Most, "100"), "most", written.LineOf("most")),
		Teacher: c.formula(written.Teacher, "teacher", written.LineOf("teacher")),
	}
	if practice.Costs != nil {
		c.rules.Practice = practice
	}
}

func (c *compiler) compileGear() {
	c.rules.Gear = make(map[string]ruleset.Gear)
	for _, entry := range c.all.Gear {
		c.begin("gear", entry.Key)
		isGiven := func(calling *ruleset.Calling) bool { return slices.Contains(calling.Gear, entry.Key) }
		if entry.Line >= 0 && !slices.ContainsFunc(c.rules.Callings.All, isGiven) {
			c.fail(entry.Line, "no calling starts with such an item", "name one from a calling's gear, such as short-sword or bread")
		}
		gear := ruleset.Gear{Damage: entry.Value.Damage}
		for _, use := range entry.Value.Use {
			if gear.Use == nil {
				gear.Use = make(map[string]int)
			}
			if action := find(c, &c.rules.Actions, "action", use.Key, use.Line); action != nil {
				gear.Use[action.ID] = int(use.Value)
			}
		}
		c.rules.Gear[entry.Key] = gear
	}
}

func (c *compiler) compileBoards() {
	const maxBoards = 20
	for _, entry := range c.all.Boards {
		c.begin("board", entry.Key)
		switch {
		case !format.IsID(entry.Key):
			c.fail(entry.Line, "that cannot be an id", "use only letters, digits, hyphens and underscores")
		case entry.Key == ruleset.LevelBoard || entry.Key == "server":
			c.fail(entry.Line, "the command top has its own use for that word", "choose another id")
		case len(c.rules.Boards.All) == maxBoards:
			c.fail(entry.Line, fmt.Sprintf("the rules have over %d boards", maxBoards), "take some out")
		default:
			title := cmp.Or(string(entry.Value.Title), format.TitleOf(entry.Key))
			c.rules.Boards.Add(entry.Key, &ruleset.Board{ID: entry.Key, Title: title, Weekly: entry.Value.Weekly})
		}
	}
	if c.rules.Advancement != nil {
		c.rules.Boards.Add(ruleset.LevelBoard, &ruleset.Board{ID: ruleset.LevelBoard, Title: c.rules.Words.Text("top_levels")})
	}
}
