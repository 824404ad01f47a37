package bot

import (
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game"
)

// chore returns something worth doing before the next step, if there is any. An item is worth its price.
func (b *Bot) chore(s *game.Status) string {
	for _, choice := range s.Targets {
		if strings.HasPrefix(choice.Line, "raise ") && s.Health > 20 {
			return choice.Line
		}
	}
	if !b.Explores {
		return ""
	}
	if line := b.wanted; line != "" {
		b.wanted = ""
		return line
	}
	if line := b.mend(s); line != "" {
		return line
	}
	best := ""
	bestGain := 0
	for _, thing := range s.Items {
		item := catalog.Item(thing.ID)
		if thing.Price > s.Gold || thing.Price > 0 && !b.Plans || item.Slot == "" && !b.Items {
			continue
		}
		line := thing.Actions[0].Line
		then := ""
		gain := b.worth(item)
		if worst := b.inTheWay(s, item); worst != nil {
			if thing.Price > 0 && item.Price > s.Gold && catalog.Item(worst.ID).Traits[content.Haggle] > 0 {
				continue // it would lose the discount that it needs
			}
			gain -= b.worth(catalog.Item(worst.ID))
			if item.Slot.Holds() != 1 {
				line, then = "drop "+worst.Name, line
			}
		}
		if thing.Price > 0 { // the most for the money, and nothing that is barely better
			gain = gain*100/thing.Price - 30
		}
		if gain > bestGain && !slices.ContainsFunc(s.Sheet.Gear, func(has game.ItemView) bool { return has.Worn && has.ID == item.ID }) {
			best = line
			b.wanted = then
			bestGain = gain
		}
	}
	return best
}

func (b *Bot) worth(item *content.Item) int {
	switch e := item.Use; {
	case e == nil:
		return item.Price
	case e.Heal+e.Vigour > 0:
		return item.Price * 3 / 2
	case b.Plans:
		return item.Price * 2 / 3
	}
	return 0 // it would never think to use it
}

// inTheWay returns the least of what fills the place that an item needs, or nil if there is room.
func (b *Bot) inTheWay(s *game.Status, item *content.Item) (worst *game.ItemView) {
	room := item.Slot.Holds()
	switch item.Slot {
	case "":
		room = s.Sheet.PackSize
	case content.Relic:
		room -= b.SpareSlots
	}
	for i := range s.Sheet.Gear {
		if has := &s.Sheet.Gear[i]; has.Slot == item.Slot {
			room--
			if has.ID != b.Relic && (worst == nil || b.worth(catalog.Item(has.ID)) < b.worth(catalog.Item(worst.ID))) {
				worst = has
			}
		}
	}
	if room > 0 {
		return nil
	}
	return worst
}

const lowHealth = 50 // percent

// mend heals when low. A planner also heals whenever none of it would be wasted.
func (b *Bot) mend(s *game.Status) string {
	const rest = 20 // about what the stairs give
	missing := s.MaxHealth - s.Health
	for _, has := range s.Sheet.Gear {
		e := catalog.Item(has.ID).Use
		if e != nil && b.Items && (e.Vigour > 0 || e.Heal > 0 && (s.Health*100 < lowHealth*s.MaxHealth || b.Plans && missing >= e.Heal+rest)) {
			return "use " + has.Name
		}
	}
	return ""
}
