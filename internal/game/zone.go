package game

import (
	"maps"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
)

// A Zone is one running game. Zones share nothing but their layouts, which never change. Every field that has a name
// in JSON is part of the zone's snapshot.
type Zone struct {
	Spec Spec `json:"spec"`
	// Digest identifies the version of the layout that this state fits.
	Digest string `json:"digest,omitempty"`
	Seed   int64  `json:"seed"`
	// Pace is the time between two rounds of a fight. At 0, rounds are fought without a pause.
	Pace Tick `json:"pace"`
	Dice Dice `json:"dice"`
	Occupants
	Monsters Monsters `json:"monsters,omitempty"`
	Fights   Fights   `json:"fights,omitempty"`
	Timers   Timers   `json:"timers,omitempty"`

	Layout *content.Layout `json:"-"`
	// Catalog is the realm's own catalog, or the game's catalog in any other zone.
	Catalog   *content.Catalog `json:"-"`
	Rules     Rules            `json:"-"`
	Evaluator `json:"-"`
	// Answer answers the questions that formulas ask about a realm. It is nil in any other zone.
	Answer func(q ruleset.Question, about ruleset.Subject, word string) int `json:"-"`
	// Focus is what the formulas of the action in progress are about.
	Focus Focus `json:"-"`
	// Nesting counts the lists of outcomes that are being carried out, one inside another.
	Nesting int `json:"-"`
	// Now is the time of the step in progress.
	Now          Tick `json:"-"`
	StepRecorder `json:"-"`

	game   *Game
	policy Policy
	// vocabulary is nil unless the zone has rules of its own.
	vocabulary *Vocabulary
}

// Game returns the game that the zone plays.
func (z *Zone) Game() *Game { return z.game }

// Policy returns the policy for the zone's Kind. It is quicker than Spec.Policy.
func (z *Zone) Policy() *Policy { return &z.policy }

// A ZoneConfig is all that a new zone depends on.
type ZoneConfig struct {
	Spec Spec
	// World is the layout that the Spec names, if it names one.
	World *content.Layout
	Seed  int64
	Pace  Tick
	// Fallen is passed to Rules.Start.
	Fallen []Run
	// State is what Persistence.DecodeState returned, if the zone has saved records.
	State any
}

// OnlyRoom is the ID of the only room in a game that has no layout.
const OnlyRoom content.RoomID = "here"

var oneRoom = (&content.Layout{Rooms: []content.Room{{ID: OnlyRoom, Number: 1}}}).Index()

// New starts a zone of a registered game.
func New(config ZoneConfig) *Zone {
	z := &Zone{Spec: config.Spec, Seed: config.Seed, Pace: config.Pace, Dice: Dice(config.Seed)}
	z.prepare(config.World)
	z.setTitle()
	z.Rules.Start(z, config.Fallen)
	if config.State != nil {
		z.game.Persistence.LoadState(z, config.State)
	}
	return z
}

// prepare sets the fields that a snapshot leaves out.
func (z *Zone) prepare(world *content.Layout) {
	z.Evaluator = Evaluator{zone: z}
	z.game = z.Spec.Game()
	z.Rules = z.game.New()
	z.occupants = &z.Occupants
	switch {
	case z.Spec.World != "":
		z.Layout = world
	case z.game.Rooms != nil:
		z.Layout = z.game.Rooms(z.Spec)
	default:
		z.Layout = oneRoom
	}
	z.setCatalog()
	z.policy = z.Spec.Policy()
	if z.policy.Crowded {
		z.byRoom = make(map[content.RoomID][]*Hero)
	}
}

// setTitle copies the layout's digest and title. It leaves out the title of a draft, because anyone may see a Spec.
func (z *Zone) setTitle() {
	z.Digest = z.Layout.Digest
	if !z.policy.BuildersOnly {
		z.Spec.Title = z.Layout.Title
	}
}

func (z *Zone) setCatalog() {
	z.Catalog = z.game.Catalog
	if z.Layout != nil && z.Layout.Realm != nil {
		z.Catalog = z.Layout.Realm.Catalog
	}
	if z.Catalog == nil {
		return
	}
	z.Words = z.Catalog.Rules.Words
	z.updateVocabulary()
}

// Step applies one input, and reports which heroes saw which events. It is the only way in which a running zone changes.
func (z *Zone) Step(now Tick, in Input) Result {
	z.Now = now
	z.beginStep()
	z.Nesting = 0
	switch h := z.Hero(in.Hero); {
	case in.Kind == Wake:
		z.fireTimers()
	case in.Kind == Reseed:
		z.game.Reseed(z, in.Seed, in.Number)
	case in.Kind == Unpost:
		z.game.Unpost(z, in.Number, in.Hero)
	case in.Kind == Rename, in.Kind == Unrank:
		z.game.Persistence.AmendBoards(z, in)
	case in.Kind == Suspend:
		z.game.Persistence.Suspend(z)
	case in.Kind == Rollback:
		z.result.Rollback = z.game.Persistence.RollBack(z, in)
	case in.Kind == Reload:
		z.changeLayout(in.Layout)
	case in.Kind == Rejoin:
		z.rejoin(in.Traveller)
	case in.Kind == Enter && h == nil:
		z.enter(in)
	case h != nil:
		z.applyToHero(h, in)
	}
	if z.result.Changed {
		z.Rules.AfterChange(z)
	}
	if changed := z.result.ChangedHeroes; len(changed) > 0 && z.game.Persistence != nil {
		z.result.History = z.game.Persistence.TakeHistory(z, in, changed)
	}
	return z.result
}

// applyToHero applies an input that comes from a hero in the zone, or is about one.
func (z *Zone) applyToHero(h *Hero, in Input) {
	h.WaitsForOrders = in.WaitsForOrders
	h.Gender = in.Gender
	switch in.Kind {
	case Invite:
		added := z.invite(h, in.Friend)
		if added {
			z.MarkStepChanged()
		}
	case Prefer:
		// The settings have been copied above.
	case Leave:
		z.leaveOnceFree(h)
	case Expel:
		z.Leave(h)
	case Away:
		z.markAway(h, in.Until)
	case Back:
		z.markBack(h)
	case Withdraw:
		z.remove(h)
	case Refollow:
		if h.Leader == 0 {
			z.runVerb(h, z.Verb(Follow), in.Text, in.Role)
		}
	default:
		z.runVerb(h, z.Verb(in.Kind), in.Text, in.Role)
	}
}

func (z *Zone) runVerb(h *Hero, verb *Verb, argument string, role Role) {
	switch {
	case verb == nil:
		z.Refuse(h, z.Words.Translate(z.game.Wording.UnknownWord))
	case role < verb.Role:
		z.Refuse(h, z.Words.Text("staff_only"))
	case verb.When != Anytime && z.InputState(h).Delays(verb.When):
		z.result.Deferred = true
	case verb.Takes == Way:
		z.Lead(h, verb, argument)
	default:
		verb.Run(z, h, argument)
	}
	if z.result.Changed && h.HasCharacter() {
		h.Acted = z.Now
		z.HeroChanged(h)
	}
}

func (z *Zone) fireTimers() {
	for len(z.Timers) > 0 && z.Timers[0].At <= z.Now {
		if z.policy.Crowded && z.OverBudget() {
			return // The timers that are still due get a step of their own.
		}
		z.MarkStepChanged()
		timer := z.Timers.pop()
		if timer.Kind == ReleaseTimer {
			z.release(z.Hero(timer.Hero))
		} else {
			z.Rules.Wake(z, timer)
		}
		// The rules catch up after each timer, because one timer can make the next one needless.
		z.Rules.AfterChange(z)
	}
}

// FitsLayout reports whether every room that the zone's state names is in its layout. A zone that does not fit must be given
// a Reload before anything else reads it.
func (z *Zone) FitsLayout() bool {
	gone := func(room content.RoomID) bool { return z.Layout.Room(room) == nil }
	for _, h := range z.Heroes {
		for room := range h.RoomNotes {
			if gone(room) {
				return false
			}
		}
	}
	hasLostHero := slices.ContainsFunc(z.Heroes, func(h *Hero) bool { return gone(h.Room) })
	hasLostMonster := slices.ContainsFunc(z.Monsters, func(m *Monster) bool { return gone(m.Room) })
	hasLostFight := slices.ContainsFunc(z.Fights, func(f *Fight) bool { return gone(f.Room) })
	return !hasLostHero && !hasLostMonster && !hasLostFight
}

// changeLayout moves the zone onto an edited layout. Heroes keep their rooms, and fights go on, wherever the room still exists.
func (z *Zone) changeLayout(layout *content.Layout) {
	z.MarkStepChanged()
	z.Layout = layout
	z.setTitle()
	z.setCatalog()
	gone := func(room content.RoomID) bool { return layout.Room(room) == nil }
	z.Monsters = slices.DeleteFunc(z.Monsters, func(m *Monster) bool { return gone(m.Room) })
	z.Fights = slices.DeleteFunc(z.Fights, func(f *Fight) bool { return z.Monsters.Front(f.Room) == nil })
	z.Timers = slices.DeleteFunc(z.Timers, func(t Timer) bool { return t.Kind == RoundTimer && z.Fights.In(t.Room) == nil })
	var displaced []*Hero
	for _, h := range z.Heroes {
		maps.DeleteFunc(h.RoomNotes, func(room content.RoomID, _ int) bool { return gone(room) })
		if gone(h.Room) {
			z.setRoom(h, layout.Start().ID)
			displaced = append(displaced, h)
		}
	}
	z.Rules.LayoutChanged(z, displaced)
}
