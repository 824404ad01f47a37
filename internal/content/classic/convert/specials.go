package convert

import (
	"slices"
	"strings"

	"catacomb/internal/content/classic/diku"
	"catacomb/internal/content/ruleset"
)

// This file has what classic servers keep in their code, and attach to monsters by number or by name.

// guard is the special of a monster that joins the fights in its room.
const guard = "watchman"

// circleSpecials lists the stock monsters of Circle that have a special. The keyword tells them from others that have those vnums.
// In tbaMUD, triggers do the same.
var circleSpecials = []struct {
	keyword, special string
	vnums            []int
}{{"guard", guard, []int{3059, 3060, 3067}}, {"janitor", "janitor", []int{3061, 3068}}, {"fido", "carrion_eater", []int{3062, 3066}}}

// mercSpecials gives the trait for each special procedure whose name starts with a prefix. The first that fits is used.
var mercSpecials = []struct{ prefix, trait string }{
	{"breath_gas", "spec_breath_gas"}, {"breath", "spec_breath"}, {"poison", "spec_poison"}, {"kungfu_poison", "spec_poison"},
	{"cast_mage", "spec_cast_mage"}, {"cast_cleric", "spec_cast_cleric"}, {"cast_undead", "spec_cast_undead"},
	{"cast_judge", "spec_cast_judge"}, {"cast_adept", "spec_cast_adept"}, {"thief", "pickpocket"}, {"nasty", "pickpocket"},
	{"fido", "carrion_eater"}, {"janitor", "janitor"}, {"guard", guard}, {"executioner", guard}, {"patrolman", guard},
}

func (b *builder) findSpecials(parts []*diku.Part) map[*monster]string {
	found := make(map[*monster]string)
	for _, stock := range circleSpecials {
		for _, vnum := range stock.vnums {
			if m := b.monsters.get(vnum); m != nil && m.Form == diku.Circle && strings.Contains(m.Keywords, stock.keyword) {
				found[m] = stock.special
			}
		}
	}
	for _, part := range parts {
		for _, special := range part.Specials {
			m := b.monsters.get(special.Monster)
			name := strings.TrimPrefix(special.Name, "spec_")
			i := slices.IndexFunc(mercSpecials, func(s struct{ prefix, trait string }) bool { return strings.HasPrefix(name, s.prefix) })
			if m != nil && i >= 0 && m.Form >= diku.Merc {
				found[m] = mercSpecials[i].trait
			} else {
				part.Omit("special procedures with no move like them", special.Line, special.Name)
			}
		}
	}
	return found
}

// staffMembers is the value members of a room that no class may enter.
const staffMembers = 5

// guildDoors has the guard of each of Circle's stock guilds, and the exit that it bars. They are in the order of the rules' value members.
var guildDoors = []struct {
	guard, room int
	way         string
}{{3024, 3017, "south"}, {3025, 3004, "north"}, {3026, 3027, "east"}, {3027, 3021, "east"}}

// barGuilds keeps the other classes out of the room behind each guild's guard.
func (b *builder) barGuilds() {
	for i, door := range guildDoors {
		r := b.rooms.get(door.room)
		if r == nil || r.Form != diku.Circle || !slices.ContainsFunc(r.monsters, func(s *spawn) bool { return s.kind.Vnum == door.guard }) {
			continue
		}
		for j, exit := range r.made.Exits {
			if exit.Verb == door.way {
				b.tables.add("terrain", r.next[j].terrain())
				b.tables.add("members", i+1)
				r.next[j].made.Values = b.tables.finish(maxValue)
			}
		}
	}
}

// setShopHours gives each shop that ever closes its hours. A classic shop is still open during the hour at which it closes.
func (b *builder) setShopHours() {
	for _, shops := range b.byKeeper {
		for _, s := range shops {
			for pair := range slices.Chunk(s.Hours[:], 2) {
				opens := max(0, pair[0])
				closes := pair[1]
				if opens <= closes && closes > 0 && opens < ruleset.HoursPerDay {
					s.made.Hours = append(s.made.Hours, opens, min(closes+1, ruleset.HoursPerDay))
				}
			}
			if len(s.made.Hours) > 0 && s.made.Hours[0] == 0 && s.made.Hours[1] == ruleset.HoursPerDay {
				s.made.Hours = nil
			}
		}
	}
}
