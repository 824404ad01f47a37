package realm

import (
	"fmt"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/text"
)

// lastChoice is the last level at which a hero can change their calling.
const lastChoice = 2

func init() {
	Game.Add(game.Verb{
		Name: "score", Aliases: []string{"level", "experience", "xp", "coins", "money"}, Group: "Hero", Do: verb(score).anytime,
		Help: "Tells your level, experience, health and coins in this realm.",
	}, game.Verb{
		Name: "calling", Aliases: []string{"class"}, Args: "[NAME]", Group: "Hero", When: game.AfterFight, Do: verb(changeCalling).atLeisure,
		Help: fmt.Sprintf("Lists the callings and their skills, or changes yours while you are level %d or less.", lastChoice),
	})
}

// experienceFrom is one victor's share: more for a monster above them, and none for one far
// below. Each friend adds a fifth to what is shared, so that company costs less than it saves.
func experienceFrom(kind *content.Creature, h *game.Hero, victors int) int {
	percent := min(max(100+15*(kind.Level-level(h)), 0), 200)
	return kind.Experience * percent / 100 * (100 + 20*(victors-1)) / 100 / victors
}

func gain(z *game.Zone, h *game.Hero, experience int) {
	own(h).experience += experience
	for level(h) < content.MaxHeroLevel && own(h).experience >= content.ExperienceFor(level(h)+1) {
		known := len(h.Skills())
		h.Grow(1)
		h.Health = h.MaxHealth
		risen := Levelled{Hero: h.Name, Level: level(h), Health: h.MaxHealth}
		for _, id := range h.Skills()[known:] {
			risen.Learnt = append(risen.Learnt, id+", for "+z.Catalog.Skills[id].Does)
		}
		z.SaveFirst(h)
		z.ShowAll(h, risen)
	}
}

// nextLevel is the experience that it takes, or 0 at the last.
func nextLevel(h *game.Hero) int {
	if level(h) == content.MaxHeroLevel {
		return 0
	}
	return content.ExperienceFor(level(h) + 1)
}

func score(_ *rules, z *game.Zone, h *game.Hero, _ string) {
	me, done := own(h), 0
	for _, p := range me.quests {
		done += rank(!p.Done)
	}
	experience := fmt.Sprintf("  Experience: %d", me.experience)
	if next := nextLevel(h); next > 0 {
		experience += fmt.Sprintf(", and %d more to level %d", next-me.experience, level(h)+1)
	}
	z.Show(h, game.Listing{Heading: fmt.Sprintf("%s, a level %d %s of %s", h.Name, level(h), h.Calling, z.Layout.Title), Lines: []string{
		fmt.Sprintf("  Health: %d of %d, and breath: %d of %d", h.Health, h.MaxHealth, h.Breath, h.MaxBreath()),
		experience,
		fmt.Sprintf("  Coins: %d", h.Gold),
		fmt.Sprintf("  %s seen, %s defeated, %s finished", text.Count(len(me.seen), "room", "rooms"), text.Count(h.Kills, "monster", "monsters"), text.Count(done, "quest", "quests")),
	}})
	z.Ask(h)
}

// changeCalling swaps the first weapon too, if the hero still has it on, and gives nothing else.
func changeCalling(_ *rules, z *game.Zone, h *game.Hero, name string) {
	switch calling := z.Catalog.CallingNamed(text.Fold(name)); {
	case calling == nil:
		if name != "" {
			z.Show(h, refusal("There is no calling called "+name+"."))
		}
		z.Show(h, gear.Callings(z.Catalog))
	case level(h) > lastChoice:
		z.Show(h, refusal(fmt.Sprintf("You are a %s for good, now that you are past level %d.", h.Calling, lastChoice)))
	default:
		z.Changed()
		if i := slices.Index(h.Worn, game.Thing{Kind: z.Catalog.Callings[h.Calling].Gear[0]}); i >= 0 {
			h.Worn = slices.Clone(h.Worn)
			h.Worn[i].Kind = calling.Gear[0]
		}
		h.Calling = calling.ID
		h.Outfit(z.Catalog)
		z.Show(h, Note{"You are now a " + calling.ID + ", who " + calling.About + "."})
	}
	z.Ask(h)
}
