// Package game holds the rules, and nothing else: no clock, goroutine, lock or
// I/O. The same zone given the same inputs at the same ticks always plays the
// same game, which is what makes journals, snapshots and transcripts work.
package game

import (
	"encoding/json"
	"fmt"
	"slices"
)

// Rules is the version of the rules. Raise it with any change that could make
// old steps play differently: a saved zone then resumes from its snapshot alone.
const Rules = 1

// A Tick is a moment, in milliseconds since 1970, or a span in milliseconds.
type Tick int64

// A Zone is one running game or camp. Zones share nothing but their layouts,
// which never change. Every exported field is part of its snapshot.
type Zone struct {
	Spec     Spec       `json:"spec"`
	Digest   string     `json:"digest,omitempty"` // of the layout that this state fits
	Seed     int64      `json:"seed"`
	Pace     Tick       `json:"pace"`
	Dice     Dice       `json:"dice"`
	Heroes   []*Hero    `json:"heroes"` // in order of arrival in their rooms
	Monsters []*Monster `json:"monsters,omitempty"`
	Spawned  int        `json:"spawned,omitempty"` // the last number given to a monster
	Piles    []Pile     `json:"piles,omitempty"`
	Fights   []*Fight   `json:"fights,omitempty"`
	Timers   []Timer    `json:"timers,omitempty"`
	Owner    HeroID     `json:"owner,omitempty"`
	Invited  []HeroID   `json:"invited,omitempty"`
	Arena    *Contest   `json:"arena,omitempty"`
	Graves   []Grave    `json:"graves,omitempty"` // shared and read-only; Bury makes a new list

	layout *Layout
	byID   map[HeroID]*Hero

	// The step in progress.
	now      Tick
	result   Result
	audience []HeroID // backs every Sighting.Audience
}

// A Result is what one step did. It is valid until the zone's next step.
type Result struct {
	Sightings []Sighting
	Ended     []Run // their heroes have left the zone, unless reseeded or fallen in an arena
	Withdrawn *Hero // now the caller's, to Rejoin elsewhere
	Changed   bool  // the step belongs in the journal
	Deferred  bool  // the hero is busy: nothing happened, ask again later
}

// New starts the zone that spec describes. Only an adventure needs a layout.
func New(spec Spec, layout *Layout, seed int64, pace Tick) *Zone {
	z := &Zone{Spec: spec, Seed: seed, Pace: pace, Dice: Dice(seed), layout: layout}
	z.index()
	switch {
	case spec.Kind.IsCatacomb():
		z.stockCatacomb()
	case spec.Kind == Adventure:
		z.Digest, z.Spec.Title = layout.Digest, layout.Title
		z.stockLairs()
	case spec.Kind == Arena:
		z.openArena()
	}
	return z
}

// Snapshot returns all of the zone's state, for Restore.
func (z *Zone) Snapshot() ([]byte, error) { return json.Marshal(z) }

// Restore rebuilds a zone from its snapshot, finding an adventure's layout by
// name. If that has been edited since, the zone's first step must be a Reload.
func Restore(snapshot []byte, layouts func(name string) *Layout) (*Zone, error) {
	z := new(Zone)
	if err := json.Unmarshal(snapshot, z); err != nil {
		return nil, fmt.Errorf("reading a saved zone: %w", err)
	}
	if z.Spec.Kind == Adventure {
		z.layout = layouts(z.Spec.World)
	}
	if z.index(); z.layout == nil {
		return nil, fmt.Errorf("the rooms of %s are not on this server", z.Spec)
	}
	return z, nil
}

// index derives the fields that a snapshot leaves out.
func (z *Zone) index() {
	switch {
	case z.Spec.Kind.IsCatacomb():
		z.layout = grids[z.Spec.Size]
	case z.Spec.Kind != Adventure:
		z.layout = oneRoom
	}
	z.byID = make(map[HeroID]*Hero, len(z.Heroes))
	for _, h := range z.Heroes {
		z.byID[h.ID] = h
	}
}

// Step applies one input and reports who saw what.
func (z *Zone) Step(now Tick, in Input) Result {
	z.now = now
	z.audience = z.audience[:0]
	clear(z.result.Sightings)
	z.result = Result{Sightings: z.result.Sightings[:0]}

	switch h := z.byID[in.Hero]; {
	case in.Kind == Wake:
		z.fireTimers()
	case in.Kind == Reseed:
		z.reseed(in.Seed, in.Number)
	case in.Kind == Reload:
		z.reload(in.Layout)
	case in.Kind == Enter && h == nil:
		z.enter(in)
	case in.Kind == Rejoin:
		z.rejoin(in.Traveller)
	case h == nil:
	case z.mustWait(h, in.Kind):
		z.result.Deferred = true
	case z.Arena != nil && in.Kind.isOrder():
		z.order(h, in)
	default:
		z.act(h, in)
	}
	if z.Arena != nil && z.result.Changed {
		z.muster()
	}
	return z.result
}

func (z *Zone) act(h *Hero, in Input) {
	switch in.Kind {
	case Go:
		z.move(h, in.Text)
	case Look:
		z.look(h)
	case Map:
		z.showMap(h)
	case Say:
		z.talk(h, Said{Talker: h.Name, Words: in.Text})
	case Emote:
		z.talk(h, Emoted{Talker: h.Name, Words: in.Text})
	case Take:
		z.take(h, in.Text)
	case Drop:
		z.drop(h, in.Text)
	case Inventory:
		z.show(h, Carrying{Objects: z.objectsIn(h, inHand)})
		z.ask(h)
	case Invite:
		z.invite(h, in.Friend)
	case Leave:
		z.leave(h)
	case Away:
		z.markAway(h, in.Until)
	case Withdraw:
		z.withdraw(h)
	case Back:
		z.markBack(h)
	default:
		z.refuse(h, "You can't do that here.")
	}
}

// changed marks the step for the journal.
func (z *Zone) changed() { z.result.Changed = true }

// Admits reports whether a hero may join, and if not, why.
func (z *Zone) Admits(id HeroID) (refusal string, ok bool) {
	refusal = z.closed()
	if refusal == "" && z.Spec.Kind.ByInvitation() && z.Owner != 0 && !slices.Contains(z.Invited, id) {
		refusal = "That game is private. Ask its owner to invite you."
	}
	return refusal, refusal == ""
}

// closed says why nobody at all can join, if that is so.
func (z *Zone) closed() string {
	switch {
	case z.Spec.Kind == Daily:
		return "The daily is played alone. Type play daily for your own try."
	case z.Arena != nil && z.Arena.Bouts > 0:
		return "That arena has closed its gates. Friends must join before the first blow."
	}
	return ""
}

// maxInvited bounds a zone's memory; the oldest invitation lapses first.
const maxInvited = 256

func (z *Zone) invite(h *Hero, friend HeroID) {
	if h.ID != z.Owner || slices.Contains(z.Invited, friend) {
		return
	}
	z.changed()
	if len(z.Invited) == maxInvited {
		z.Invited = slices.Delete(z.Invited, 0, 1)
	}
	z.Invited = append(z.Invited, friend)
}
