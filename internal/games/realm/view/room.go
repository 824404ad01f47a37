package view

import (
	"cmp"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/wording"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/state"
)

// ShowRoom shows a hero their room in full.
func ShowRoom(s *state.State, h *game.Hero, room *state.Room) { showRoom(s, h, room, room.Description) }

// ShowRoomBriefly shows a hero all of their room but its description.
func ShowRoomBriefly(s *state.State, h *game.Hero, room *state.Room) { showRoom(s, h, room, "") }

func showRoom(s *state.State, h *game.Hero, room *state.Room, description string) {
	if state.IsLitFor(s, h, room) {
		s.Show(h, Place{Name: room.Name, Description: s.Prose(h, description)})
		showMonsters(s, h, room)
		showPets(s, h)
		showFloor(s, h, room)
	} else {
		s.Show(h, Place{Name: room.Name, Description: WhyUnseen(s, h)})
	}
	showAwaitedMonsters(s, h, room)
	s.ShowOtherHeroes(h)
	s.Charge(len(room.Exits))
	s.Show(h, NewExitList(s, h, room))
	if s.IsBuilding(h) {
		showBuilderNote(s, h, room)
	}
}

// WhyUnseen says why a hero cannot see their room.
func WhyUnseen(s *state.State, h *game.Hero) string {
	if hindrance := s.Hindrance(h, ruleset.Seeing, ""); hindrance != "" {
		return hindrance
	}
	s.Charge(state.LookupWork * len(h.Pack))
	for _, t := range h.Pack {
		if item := h.Item(t); item.Light && item.Burns && !t.IsSpent(item) {
			return s.Words.Text("too_dark_unheld", "item", item.Noun())
		}
	}
	return s.Words.Text("too_dark")
}

// A lineList gathers the lines for the monsters or the things in a room.
type lineList struct {
	lines  []string
	counts []int
	keys   []lineKey
}

// A lineKey identifies the entries that have the same line, so that the line is made only once.
type lineKey struct {
	kind       string
	isFighting bool
	// aura follows the line. For a thing that has a name of its own, name is that.
	aura, name string
}

// count reports whether the list already has a line for a key, and if so counts one more of it.
func (l *lineList) count(key lineKey) bool {
	i := slices.Index(l.keys, key)
	if i >= 0 {
		l.counts[i]++
	}
	return i >= 0
}

// add starts a line. Two kinds that are shown by the same line share it.
func (l *lineList) add(key lineKey, line string) {
	l.keys = append(l.keys, key)
	if aura := strings.TrimSpace(key.aura); aura != "" {
		line += " " + aura
	}
	l.lines = append(l.lines, line)
	l.counts = append(l.counts, 1)
}

func (l *lineList) finish() (lines []string) {
	if len(l.lines) == 1 {
		l.lines[0] = Times(l.lines[0], l.counts[0])
		return l.lines
	}
	totals := make(map[string]int)
	for i, line := range l.lines {
		if totals[line] == 0 {
			lines = append(lines, line)
		}
		totals[line] += l.counts[i]
	}
	for i, line := range lines {
		lines[i] = Times(line, totals[line])
	}
	return lines
}

func showMonsters(s *state.State, h *game.Hero, room *state.Room) {
	monsters := state.NoticedMonsters(s, h, room)
	if len(monsters) == 0 {
		return
	}
	var list lineList
	var prose proseBudget
	for _, m := range monsters {
		key := lineKey{kind: m.Kind, isFighting: m.IsFighting()}
		if aura := s.Catalog.Rules.Sight.Aura; !aura.IsEmpty() && !s.OverBudget() {
			key.aura = s.Render(aura, s.Context(h, m.Monster))
		}
		if !list.count(key) {
			s.Charge(state.ThingWork)
			list.add(key, monsterLine(s, h, m, &prose))
		}
	}
	s.Show(h, MonsterList{list.finish()})
}

func monsterLine(s *state.State, h *game.Hero, m *state.Monster, prose *proseBudget) string {
	kind := m.Prototype()
	if m.IsFighting() {
		return s.Words.Text("room_monster_fighting", "monster", kind.Noun())
	}
	var line string
	if prose.allows(m.Kind, kind.Line) {
		line = s.Prose(h, kind.Line)
	}
	if line == "" {
		line = s.Words.Text("room_monster", "monster", kind.Noun())
	}
	if s.WantsToTalk(h, m.Kind) {
		line += " " + s.Words.Text("room_monster_wants", "monster", kind.Noun())
	}
	return line
}

func showFloor(s *state.State, h *game.Hero, room *state.Room) {
	var list lineList
	var prose proseBudget
	top := room.VisibleFloor()
	for i := range top {
		key := keyOf(s, h, top[i].Thing)
		if !state.NoticesThing(s, h, top[i].Thing) || list.count(key) {
			continue
		}
		s.Charge(state.ThingWork)
		if key.name != "" {
			list.add(key, s.Words.Text("room_item", "item", wording.Name{Text: key.name}))
		} else if item := s.Catalog.Items[key.kind]; item != nil {
			list.add(key, itemLine(s, h, item, &prose))
		}
	}
	s.Charge(len(top))
	if list.lines != nil {
		s.Show(h, Things{list.finish()})
	}
}

func keyOf(s *state.State, h *game.Hero, t game.Thing) lineKey {
	key := lineKey{kind: t.Kind}
	if t.Own != nil {
		key.name = t.Own.Name
	}
	if aura := s.Catalog.Rules.Sight.ItemAura; !aura.IsEmpty() && state.HasValues(s, t) && !s.OverBudget() {
		defer state.FocusOn(s, t)()
		key.aura = s.Render(aura, s.Context(h, nil))
	}
	return key
}

func itemLine(s *state.State, h *game.Hero, item *content.Item, prose *proseBudget) (line string) {
	if prose.allows(item.ID, item.Line) {
		line = s.Prose(h, item.Line)
	}
	if line == "" {
		return s.Words.Text("room_item", "item", item.Noun())
	}
	return line
}

// Exits returns the exits that a hero can see. A hidden exit is included once they have seen the room that it leads to.
func Exits(s *state.State, h *game.Hero, room *state.Room) []game.ExitView {
	return appendExits(make([]game.ExitView, 0, len(room.Exits)), s, h, room)
}

func appendExits(ways []game.ExitView, s *state.State, h *game.Hero, room *state.Room) []game.ExitView {
	for i := range room.Exits {
		exit := &room.Exits[i]
		way := game.ExitView{Direction: exit.Verb}
		if state.Of(h).HasSeen(exit.Room()) {
			way.To = &exit.Room().Number
		}
		if doorState := room.DoorState(exit); doorState != content.Open {
			way.Door = s.Words.Text("exit_door", "door", DoorName(s.Words, exit.Door), "state", doorState.String())
		}
		if !exit.Hidden || way.To != nil {
			ways = append(ways, way)
		}
	}
	return ways
}

// DescribeExit tells what lies along an exit.
func DescribeExit(s *state.State, h *game.Hero, room *state.Room, exit *content.Exit) string {
	words := s.Prose(h, exit.Description)
	if words == "" && state.Of(h).HasSeen(exit.Room()) {
		words = s.Words.Text("exit_leads_to", "room", exit.Room().Name)
	}
	if exit.Door != nil {
		words += " " + s.Words.Text("door_is", "door", DoorName(s.Words, exit.Door), "state", room.DoorState(exit).String())
	}
	return cmp.Or(strings.TrimSpace(words), s.Words.Text("exit_unknown"))
}

// DescribeMonster tells what a hero sees by looking at a monster.
func DescribeMonster(s *state.State, h *game.Hero, m *state.Monster) string {
	kind := m.Prototype()
	words := cmp.Or(s.Prose(h, kind.Description), s.Words.Text("look_nothing_special", "name", kind.Noun()))
	if m.Health < m.MaxHealth && s.Catalog.Rules.Fights != nil {
		words += "\n" + s.Words.Text("look_monster_hurt", "monster", kind.Noun(), "n", m.Health, "most", m.MaxHealth)
	}
	if carries := namesOf(s, m.Carries); carries != nil {
		words += "\n" + s.Words.Text("look_monster_carries", "monster", kind.Noun(), "things", CountedList(s.Words, carries))
	}
	return words
}

// DescribeThing tells what a hero sees by looking at a thing.
func DescribeThing(s *state.State, h *game.Hero, thing game.Thing) string {
	item := s.Catalog.Item(thing.Kind)
	lines := []string{s.Prose(h, item.Description)}
	if item.Summary != "" || thing.Bound {
		shown := s.ThingView(item, thing)
		lines = append(lines, shown.Line())
	}
	if item.Slot != "" && item.Slot != content.Weapon {
		lines = append(lines, s.Words.Text("look_wearable", "item", item.Noun(), "slot", string(item.Slot)))
	}
	if item.Text != "" {
		lines = append(lines, s.Words.Text("look_writing", "item", item.Noun(), "text", s.Prose(h, item.Text)))
	}
	if item.Holds > 0 {
		lines = append(lines, DescribeContents(s, thing))
	}
	return cmp.Or(strings.TrimSpace(strings.Join(lines, "\n")), s.Words.Text("look_nothing_special", "name", item.Noun()))
}

// DescribeContents tells what is in a container, if it is open.
func DescribeContents(s *state.State, container game.Thing) string {
	item := s.Catalog.Item(container.Kind)
	if doorState := state.LidState(container); doorState != content.Open && item.Lid != nil {
		return s.Words.Text("door_is", "door", item.Noun(), "state", doorState.String())
	}
	inside := namesOf(s, state.Contents(container))
	if inside == nil {
		return s.Words.Text("look_empty", "container", item.Noun())
	}
	return s.Words.Text("look_contents", "container", item.Noun(), "things", CountedList(s.Words, inside))
}

func namesOf(s *state.State, things []game.Thing) (names []string) {
	var shown []game.ItemView
	for _, thing := range s.Known(things) {
		shown = append(shown, game.ItemView{ID: thing.Kind, Name: s.Catalog.Item(thing.Kind).Name})
	}
	game.Disambiguate(shown, s.Catalog.ItemKeywords)
	for i := range shown {
		names = append(names, shown[i].Name)
	}
	return names
}
