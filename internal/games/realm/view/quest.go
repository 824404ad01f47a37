package view

import (
	"cmp"
	"iter"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/wording"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/state"
)

// Task says what a hero must do next in a quest.
func Task(s *state.State, h *game.Hero, q *content.Quest, p state.Progress) string {
	stage := p.StageIn(q)
	s.Charge(state.MatchWork + len(stage.Task)/64 + len(h.Pack)/4)
	monsterName := func(id string) wording.Name { return s.Catalog.Monsters[id].Noun() }
	var words string
	have := p.Count
	switch stage.Goal {
	case content.Slay:
		words = s.Words.Text("task_slay", "monster", monsterName(stage.Target))
	case content.Talk:
		words = s.Words.Text("task_talk", "monster", monsterName(stage.Target))
	case content.Visit:
		words = s.Words.Text("task_visit", "room", s.Layout.Room(content.RoomID(stage.Target)).Name)
	case content.Find:
		words = s.Words.Text("task_find", "monster", monsterName(stage.Target))
	case content.Rescue:
		words = s.Words.Text("task_rescue", "monster", monsterName(stage.Target))
	case content.Clear:
		words = s.Words.Text("task_clear", "room", s.Layout.Room(content.RoomID(stage.Target)).Name)
	case content.Get:
		words = s.Words.Text("task_get", "item", s.Catalog.Item(stage.Target).Noun())
		have = len(state.HeldOfKind(h, stage.Target))
	case content.Flag:
		words = s.Words.Text("task_flag")
	case content.Fetch, content.Deliver:
		words = s.Words.Text("task_bring", "item", s.Catalog.Item(stage.Target).Noun(), "monster", monsterName(stage.To))
		have += len(state.HeldOfKind(h, stage.Target))
	}
	words = cmp.Or(s.Prose(h, stage.Task), words)
	if stage.Count > 1 {
		words += " (" + s.Words.Text("amount_of_most", "n", min(have, stage.Count), "most", stage.Count) + ")"
	}
	if stage.To != "" && have < stage.Count {
		words += whereToGetMore(s, h, q, stage)
	}
	if q.Seconds > 0 {
		const secondsPerMinute = 60
		words += " " + s.Words.Text("task_time_left", "n", (q.Seconds-p.Seconds+secondsPerMinute-1)/secondsPerMinute)
	}
	return words
}

func whereToGetMore(s *state.State, h *game.Hero, q *content.Quest, stage *content.Stage) string {
	for _, bag := range state.Held(h) {
		s.Charge(len(state.Contents(bag)) / 8)
		if slices.ContainsFunc(state.Contents(bag), func(t game.Thing) bool { return t.Kind == stage.Target }) {
			return " " + s.Words.Text("task_in_container", "container", h.Item(bag).Noun())
		}
	}
	switch giver := s.Catalog.Monsters[q.Giver].Noun(); {
	case stage.Goal != content.Deliver:
		return ""
	case stage.Count > s.PackSize():
		return " " + s.Words.Text("task_in_loads", "monster", giver)
	default:
		return " " + s.Words.Text("task_replaced", "monster", giver)
	}
}

// Leads returns the quests that a hero could start, and that have a Lead to say where.
func Leads(s *state.State, h *game.Hero) iter.Seq[*content.Quest] {
	return func(yield func(*content.Quest) bool) {
		for _, q := range s.Layout.Realm.Quests {
			if q.Lead != "" && s.MayStart(h, q) && !yield(q) {
				return
			}
		}
	}
}

// showAwaitedMonsters tells a hero that a monster which their quest needs will be back, so that they do not think it is used up.
func showAwaitedMonsters(s *state.State, h *game.Hero, room *state.Room) {
	if !slices.ContainsFunc(room.SpawnPoints, func(p *state.SpawnPoint) bool { return p.Monster == nil }) {
		return
	}
	for q, p := range s.ActiveQuests(h) {
		if s.OverBudget() {
			return
		}
		if kind := awaitedKind(s, h, room, p.StageIn(q)); kind != nil {
			s.Show(h, Note{s.Words.Text("monster_awaited", "monster", kind.Noun())})
		}
	}
}

// awaitedKind returns the kind of monster that a stage needs, if the room has lost one and has no other.
func awaitedKind(s *state.State, h *game.Hero, room *state.Room, stage *content.Stage) *content.MonsterKind {
	if stage.Goal != content.Fetch && stage.Goal != content.Slay {
		return nil
	}
	s.Charge(len(room.SpawnPoints) + len(room.Monsters) + len(room.VisibleFloor())/8)
	isOnFloor := slices.ContainsFunc(room.VisibleFloor(), func(f state.FloorThing) bool { return f.Kind == stage.Target })
	if stage.Goal == content.Fetch && (isOnFloor || len(state.HeldOfKind(h, stage.Target)) >= stage.Count) {
		return nil
	}
	isNeeded := func(kind string) bool {
		if stage.Goal == content.Slay {
			return stage.Target == kind
		}
		prototype := s.Catalog.Monsters[kind]
		isWanted := func(loot content.Placement) bool { return loot.Kind == stage.Target }
		return prototype != nil && slices.ContainsFunc(prototype.Loot, isWanted)
	}
	i := slices.IndexFunc(room.SpawnPoints, func(p *state.SpawnPoint) bool { return p.Monster == nil && isNeeded(p.Kind) })
	if i < 0 || slices.ContainsFunc(room.Monsters, func(m *state.Monster) bool { return isNeeded(m.Kind) }) {
		return nil
	}
	return s.Catalog.Monsters[room.SpawnPoints[i].Kind]
}
