package bot

import (
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game"
)

// upkeep returns a line that is worth typing before the next move, or "". It may raise a friend, heal, or pick up an
// item.
func (b *Bot) upkeep(s *game.Status) string {
	for _, choice := range s.Targets {
		if strings.HasPrefix(choice.Line, "raise ") && s.Health > 20 {
			return choice.Line
		}
	}
	if !b.Explores {
		return ""
	}
	if line := b.nextLine; line != "" {
		b.nextLine = ""
		return line
	}
	if line := b.heal(s); line != "" {
		return line
	}
	return b.bestPickup(s)
}

// bestPickup returns the line that takes or buys the most valuable item in the room, or "" if none is worth having.
// If the bot must drop something first, it returns the line that drops it, and keeps the other in nextLine.
func (b *Bot) bestPickup(s *game.Status) string {
	best := ""
	bestGain := 0
	for _, thing := range s.Items {
		item := catalog.Item(thing.ID)
		canPay := thing.Price <= s.Gold && (thing.Price <= 0 || b.Plans)
		canUse := item.Slot != "" || b.Items
		if !canPay || !canUse {
			continue
		}
		line := thing.Actions[0].Line
		then := ""
		gain := b.worth(item)
		if worst := b.itemToReplace(s, item); worst != nil {
			if thing.Price > 0 && item.Price > s.Gold && catalog.Item(worst.ID).Traits["haggle"] > 0 {
				// Dropping that item would lose the discount that the bot needs.
				continue
			}
			gain -= b.worth(catalog.Item(worst.ID))
			if catalog.Rules.Slots[string(item.Slot)] != 1 {
				then = line
				line = "drop " + worst.Name
			}
		}
		if thing.Price > 0 {
			// The bot wants the most for its money, and buys nothing that is only a little better.
			gain = gain*100/thing.Price - 30
		}
		isWorn := slices.ContainsFunc(s.Sheet.Gear, func(has game.ItemView) bool { return has.Worn && has.ID == item.ID })
		if gain > bestGain && !isWorn {
			best = line
			b.nextLine = then
			bestGain = gain
		}
	}
	return best
}

// worth returns how much the bot values an item, in gold.
func (b *Bot) worth(item *content.Item) int {
	switch e := item.Use; {
	case e == nil:
		return item.Price
	case e["heal"]+e["vigour"] > 0:
		return item.Price * 3 / 2
	case b.Plans:
		return item.Price * 2 / 3
	}
	// A bot that does not plan would never use the item.
	return 0
}

// itemToReplace returns the least valuable thing in the place that an item needs, or nil if there is space for the item.
func (b *Bot) itemToReplace(s *game.Status, item *content.Item) (worst *game.ItemView) {
	space := catalog.Rules.Slots[string(item.Slot)]
	switch item.Slot {
	case "":
		space = s.Sheet.PackSize
	case content.Relic:
		space -= b.SpareSlots
	}
	for i := range s.Sheet.Gear {
		if has := &s.Sheet.Gear[i]; has.Slot == item.Slot {
			space--
			if has.ID != b.Relic && (worst == nil || b.worth(catalog.Item(has.ID)) < b.worth(catalog.Item(worst.ID))) {
				worst = has
			}
		}
	}
	if space > 0 {
		return nil
	}
	return worst
}

const lowHealthPercent = 50

// heal returns a line that uses a healing item when health is low, or "". A planner also heals whenever none of the
// healing would be wasted.
func (b *Bot) heal(s *game.Status) string {
	// The stairs give back about this much health.
	const stairsHealing = 20
	missing := s.MaxHealth - s.Health
	for _, has := range s.Sheet.Gear {
		e := catalog.Item(has.ID).Use
		if e == nil || !b.Items {
			continue
		}
		isLow := s.Health*100 < lowHealthPercent*s.MaxHealth
		wastesNothing := b.Plans && missing >= e["heal"]+stairsHealing
		if e["vigour"] > 0 || e["heal"] > 0 && (isLow || wastesNothing) {
			return "use " + has.Name
		}
	}
	return ""
}
