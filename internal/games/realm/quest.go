package realm

import (
	"cmp"
	"fmt"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
)

func init() {
	Game.Add(game.Verb{
		Name: "quests", Aliases: []string{"quest", "journal", "tasks"}, Group: "People", Do: verb(listQuests).anytime,
		Help: "Lists your quests, and what each needs next.",
		Button: func(_ *game.Zone, h *game.Hero) string {
			if h.Aloof && len(own(h).quests) > 0 {
				return "Quests"
			}
			return ""
		},
	})
}

// A progress is how far one hero is through one quest. One that has been edited away is kept, and not shown.
type progress struct {
	Quest string `json:"quest"`
	Stage int    `json:"stage,omitempty"`
	Aim   string `json:"aim,omitempty"` // of that stage, by which it is found again after an edit
	Slain int    `json:"slain,omitempty"`
	Done  bool   `json:"done,omitempty"`
}

func aim(s content.Stage) string { return fmt.Sprint(s.Goal, " ", s.Target) }

// place is that of the hero's stage in today's quest. If it has been edited away, it is what now stands there, or else the last.
func (p *progress) place(q *content.Quest) int {
	at := min(max(p.Stage, 0), len(q.Stages)-1)
	for distance := range q.Stages {
		for _, i := range []int{at - distance, at + distance} {
			if i >= 0 && i < len(q.Stages) && aim(q.Stages[i]) == p.Aim {
				return i
			}
		}
	}
	return at
}

func (p *progress) stage(q *content.Quest) content.Stage { return q.Stages[p.place(q)] }

// progressIn returns a copy, or nil if the quest has not been started.
func progressIn(h *game.Hero, q *content.Quest) *progress {
	for _, p := range own(h).quests {
		if p.Quest == q.ID {
			return &p
		}
	}
	return nil
}

func note(z *game.Zone, h *game.Hero, p progress) {
	quests := slices.DeleteFunc(slices.Clone(own(h).quests), func(other progress) bool { return other.Quest == p.Quest })
	own(h).quests = append(quests, p)
	z.Alter(h)
}

// active calls do for each quest that a hero is in the middle of.
func active(z *game.Zone, h *game.Hero, do func(*content.Quest, progress)) {
	for _, p := range own(h).quests {
		if q := z.Layout.Realm.Quest(p.Quest); q != nil && !p.Done {
			do(q, p)
		}
	}
}

func mayStart(h *game.Hero, q *content.Quest) bool {
	return progressIn(h, q) == nil && level(h) >= q.Level && !slices.ContainsFunc(q.After, func(id string) bool {
		return !slices.ContainsFunc(own(h).quests, func(p progress) bool { return p.Quest == id && p.Done })
	})
}

func carried(h *game.Hero, kind string) (things []game.Thing) {
	return slices.DeleteFunc(slices.Concat(h.Pack, h.Worn), func(t game.Thing) bool { return t.Kind != kind })
}

// endsWith reports whether talking to a kind of monster would end a stage.
func endsWith(h *game.Hero, s content.Stage, kind string) bool {
	if s.Goal == content.Talk {
		return s.Target == kind
	}
	return (s.Goal == content.Fetch || s.Goal == content.Deliver) && s.To == kind && len(carried(h, s.Target)) >= s.Count
}

// hasBusiness reports whether talking to a kind of monster would start or advance a quest.
func hasBusiness(z *game.Zone, h *game.Hero, kind string) (has bool) {
	active(z, h, func(q *content.Quest, p progress) { has = has || endsWith(h, p.stage(q), kind) })
	return has || slices.ContainsFunc(z.Layout.Realm.QuestsOf(kind), func(q *content.Quest) bool { return mayStart(h, q) })
}

// discussQuests hands in what it can, or else starts one, or else reminds the hero.
func discussQuests(z *game.Zone, h *game.Hero, kind *content.Creature) (advanced, spoke bool) {
	handIn := func() {
		active(z, h, func(q *content.Quest, p progress) {
			if s := p.stage(q); endsWith(h, s, kind.ID) {
				handOver(z, h, s, kind)
				endStage(z, h, q, p, kind)
				spoke = true
			}
		})
	}
	handIn()
	offers := z.Layout.Realm.QuestsOf(kind.ID)
	if i := slices.IndexFunc(offers, func(q *content.Quest) bool { return mayStart(h, q) }); i >= 0 {
		if offers[i].Offer != "" {
			z.Show(h, Speech{the(kind.Name), offers[i].Offer})
		}
		beginStage(z, h, offers[i], progress{Quest: offers[i].ID})
		handIn()
		return true, true
	} else if spoke {
		return true, true
	}
	active(z, h, func(q *content.Quest, p progress) {
		if s := p.stage(q); q.Giver == kind.ID || s.To == kind.ID {
			if spoke = true; q.Giver == kind.ID {
				supply(z, h, s)
			}
			z.Show(h, QuestNews{Quest: q.Name, Task: task(z, h, q, p)})
		}
	})
	for _, q := range offers {
		if progressIn(h, q) == nil && q.Level > level(h) && len(q.After) == 0 {
			z.Show(h, Note{fmt.Sprintf("%s will have a task for you at level %d.", the(kind.Name), q.Level)})
			spoke = true
		}
	}
	return false, spoke
}

func handOver(z *game.Zone, h *game.Hero, s content.Stage, to *content.Creature) {
	if s.Goal == content.Talk {
		return
	}
	things := carried(h, s.Target)
	slices.SortStableFunc(things, func(a, b game.Thing) int { return rank(a.Parcel) - rank(b.Parcel) })
	for _, thing := range things[:s.Count] {
		it := content.Definite(h.Item(thing).Name)
		if !slices.Contains(h.Pack, thing) {
			z.Show(h, Note{"You take off " + it + "."})
		}
		if h.Lose(thing); len(contents(thing)) > 0 {
			h.Pack = append(h.Pack, contents(thing)...)
			z.Show(h, Note{"You empty " + it + " into your pack."})
		}
	}
	z.Show(h, Note{"You give " + times(content.Definite(z.Catalog.Item(s.Target).Name), s.Count) + " to " + content.Definite(to.Name) + "."})
}

// supply hands a hero what they are to deliver, and does so again if they have lost it. It is bound, so it is no source of coins.
func supply(z *game.Zone, h *game.Hero, s content.Stage) {
	if s.Goal != content.Deliver {
		return
	}
	for range min(s.Count-len(carried(h, s.Target)), 2*z.Catalog.PackSize-len(h.Pack)) {
		parcel := newThing(z, s.Target)
		parcel.Bound, parcel.Parcel = true, true
		receive(z, h, parcel)
	}
}

// receive puts a thing in a hero's pack, even a full one.
func receive(z *game.Zone, h *game.Hero, thing game.Thing) {
	h.Pack = append(h.Pack, thing)
	z.Alter(h)
	z.Show(h, Things{[]string{"You receive " + h.Item(thing).Name + "."}})
}

// beginStage starts the stage that a progress names.
func beginStage(z *game.Zone, h *game.Hero, q *content.Quest, p progress) {
	s := q.Stages[p.Stage]
	p.Aim = aim(s)
	note(z, h, p)
	supply(z, h, s)
	z.Show(h, QuestNews{Quest: q.Name, Task: task(z, h, q, p), New: p.Stage == 0})
	if s.Goal == content.Visit && s.Target == string(h.Room) || s.Goal == content.Flag && own(h).flags.isSet(s.Target) {
		endStage(z, h, q, p, nil)
	}
}

// reach notes that a hero has slain a kind of monster, come to a room, or been given a flag.
func reach(z *game.Zone, h *game.Hero, goal content.Goal, target string) {
	active(z, h, func(q *content.Quest, p progress) {
		s := p.stage(q)
		if s.Goal != goal || s.Target != target {
			return
		}
		if p.Slain++; goal == content.Slay && p.Slain < s.Count {
			note(z, h, p)
			z.Show(h, QuestNews{Quest: q.Name, Task: task(z, h, q, p)})
			return
		}
		endStage(z, h, q, p, nil)
	})
}

// endStage ends a stage. The speaker is nil unless it ends with a monster.
func endStage(z *game.Zone, h *game.Hero, q *content.Quest, p progress, speaker *content.Creature) {
	switch words := p.stage(q).Done; {
	case words == "":
	case speaker != nil:
		z.Show(h, Speech{the(speaker.Name), words})
	default:
		z.Show(h, game.Passage{Description: words})
	}
	if p.Stage, p.Slain = p.place(q)+1, 0; p.Stage < len(q.Stages) {
		beginStage(z, h, q, p)
		return
	}
	note(z, h, progress{Quest: q.ID, Done: true})
	z.SaveFirst(h)
	z.Show(h, QuestNews{Quest: q.Name, Finished: true})
	if reward := (Spoils{Coins: q.Reward.Coins, Experience: q.Reward.Experience}); reward != (Spoils{}) {
		z.Show(h, reward)
	}
	for _, kind := range q.Reward.Items {
		reward := newThing(z, kind)
		reward.Bound = q.Reward.Bound
		receive(z, h, reward)
	}
	h.Gold += q.Reward.Coins
	gain(z, h, q.Reward.Experience)
}

// task says what a hero must do next.
func task(z *game.Zone, h *game.Hero, q *content.Quest, p progress) string {
	s, words, have := p.stage(q), "", p.Slain
	monster := func(id string) string { return z.Catalog.Creatures[id].Name }
	switch s.Goal {
	case content.Slay:
		words = "Slay " + monster(s.Target)
	case content.Talk:
		words = "Talk to " + content.Definite(monster(s.Target))
	case content.Visit:
		words = "Find " + z.Layout.Room(content.RoomID(s.Target)).Name
	case content.Flag:
		words = "Find a way on"
	case content.Fetch, content.Deliver:
		words, have = "Bring "+z.Catalog.Item(s.Target).Name+" to "+content.Definite(monster(s.To)), len(carried(h, s.Target))
	}
	words = cmp.Or(s.Task, words+".")
	if s.Count > 1 {
		words += fmt.Sprintf(" (%d of %d)", min(have, s.Count), s.Count)
	}
	if s.To != "" && have < s.Count {
		words += whereElse(z, h, q, s)
	}
	return words
}

// whereElse tells a hero who has too few of something to hand in where they can get more, if that is known.
func whereElse(z *game.Zone, h *game.Hero, q *content.Quest, s content.Stage) string {
	for _, bag := range slices.Concat(h.Pack, h.Worn) {
		if slices.ContainsFunc(contents(bag), func(t game.Thing) bool { return t.Kind == s.Target }) {
			return " What is in your " + content.Bare(h.Item(bag).Name) + " must be taken out first."
		}
	}
	if s.Goal == content.Deliver {
		return " " + the(z.Catalog.Creatures[q.Giver].Name) + " replaces what you lose."
	}
	return ""
}

func listQuests(_ *rules, z *game.Zone, h *game.Hero, _ string) {
	var lines, finished []string
	for _, p := range own(h).quests {
		switch q := z.Layout.Realm.Quest(p.Quest); {
		case q == nil:
		case p.Done:
			finished = append(finished, q.Name)
		default:
			lines = append(lines, "  "+q.Name+": "+task(z, h, q, p))
		}
	}
	if finished != nil {
		lines = append(lines, "  Finished: "+tally(finished)+".")
	}
	if lines != nil {
		z.Show(h, game.Listing{Heading: "Your quests:", Lines: lines})
	}
	if !showLeads(z, h) && lines == nil {
		z.Show(h, Note{noQuests})
	}
	z.Ask(h)
}
