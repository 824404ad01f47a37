package history

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/game/entity"
	"catacomb/internal/games/realm/state"
)

// A change is in force until a rollback reverses it, and a later rollback can put it in force again. Either is called a flip.
// Rolling back to a time flips each change that is not as it was at that time. So doing that twice does no more than doing it once,
// and an undo is a rollback to the moment before the last one.
//
// Nothing is doubled, because of these rules:
//
//   - A dealing with someone else is never flipped.
//   - A change is flipped only if the hero can give up all that it brought.
//   - A thing comes back only if it is nowhere in the realm, and neither another hero nor a script has had it since.
//   - Once one of a thing's changes cannot be flipped, none of its others is.
//   - Progress goes back only if every change that may have been earned by it can be flipped.

// A Plan is what a rollback will do to a character.
type Plan struct {
	Returned    []Asset
	Removed     map[entity.ID]bool
	Coins, Bank int
	Progress    Progress
	Report      game.RollbackReport

	flips []int64
}

const (
	// maxRounds is how often the changes that could not be flipped are tried. The coins that one flip refunds may pay for another.
	maxRounds = 4
	// maxStanding is how many of the changes that could not be flipped are reported.
	maxStanding = 200
)

// NewPlan works out a rollback, and changes nothing. If it is not possible, the plan's report has a Refusal.
func NewPlan(s *state.State, h *game.Hero, request *game.RollbackRequest, past *game.History) *Plan {
	changes := make([]*Change, len(past.Records))
	for i, record := range past.Records {
		changes[i] = record.(*Change)
	}
	plan := new(Plan)
	cut := findCut(changes, request, &plan.Report)
	if plan.Report.Refusal != "" {
		return plan
	}
	start := ledger{held: make(map[entity.ID]bool), coins: h.Gold, bank: state.Of(h).Balance}
	p := newPlanner(s, changes, past.HeldLast)
	assets := assetsOf(s, h)
	for _, a := range assets {
		start.held[a.ID] = true
		delete(p.absences, a.ID)
	}
	var isComplete bool
	start.toFlip, isComplete = toFlip(changes, cut)
	progress := progressBefore(changes[cut:])
	isOfOtherRules := progress.Growth != nil && s.Catalog.Rules.Successor(progress.Growth.Calling) != nil
	if !isComplete || isOfOtherRules {
		start.keptBy = changes[cut].At
	}

	end := p.settle(start)
	plan.Coins = end.coins
	plan.Bank = end.bank
	plan.flips = end.flips
	plan.Removed = make(map[entity.ID]bool)
	for _, a := range assets {
		plan.Removed[a.ID] = !end.held[a.ID]
	}
	for _, id := range slices.Sorted(maps.Keys(end.held)) {
		if end.held[id] && !start.held[id] {
			plan.Returned = append(plan.Returned, p.latest[id])
		}
	}
	if end.keptBy == 0 {
		plan.Progress = progress
	} else if progress != (Progress{}) {
		plan.Report.ProgressKeptBy = end.keptBy
	}
	slices.Reverse(end.standing)
	slices.SortStableFunc(end.standing, func(a, b game.StandingChange) int { return cmp.Compare(a.At, b.At) })
	plan.Report.Omitted = max(0, len(end.standing)-maxStanding)
	plan.Report.Standing = end.standing[plan.Report.Omitted:]
	return plan
}

// findCut returns the index of the first change that a request takes back, and sets the report's time or its refusal.
func findCut(changes []*Change, request *game.RollbackRequest, report *game.RollbackReport) int {
	if request.Undo {
		for i, c := range slices.Backward(changes) {
			if c.How == RolledBack {
				report.To = c.At
				return i
			}
		}
		report.Refusal = "its history has no rollback to undo"
		return 0
	}
	report.To = request.To
	if len(changes) > 0 && request.To < changes[0].At {
		mayBeTrimmed := changes[len(changes)-1].Number-changes[0].Number > game.HistorySize*3/4
		if changes[0].How == Began || mayBeTrimmed {
			report.To = changes[0].At
			report.Refusal = "its history does not go back that far"
		}
	}
	if i := slices.IndexFunc(changes, func(c *Change) bool { return c.At >= request.To }); i >= 0 {
		return i
	}
	return len(changes)
}

// A flip reverses a change, or else puts it in force again.
type flip struct {
	*Change
	isReversal bool
}

// toFlip lists the reversals that lead back to before a change, newest first, and then the other flips, oldest first.
// The list is not complete if a change that belongs in it is no longer kept.
func toFlip(changes []*Change, cut int) (flips []flip, isComplete bool) {
	isReversed := make(map[int64]bool)
	var wasReversed map[int64]bool
	isComplete = true
	for i, c := range changes {
		if i == cut {
			wasReversed = maps.Clone(isReversed)
		}
		for _, number := range c.Flips {
			isReversed[number] = !isReversed[number]
			isComplete = isComplete && (i < cut || number >= changes[0].Number)
		}
	}
	if cut == len(changes) {
		return nil, true
	}
	var repeats []flip
	for i, c := range changes {
		mustBeReversed := i >= cut || wasReversed[c.Number]
		switch {
		case c.How == RolledBack || !c.movesAnything() || mustBeReversed == isReversed[c.Number]:
		case mustBeReversed:
			flips = append(flips, flip{c, true})
		default:
			repeats = append(repeats, flip{c, false})
		}
	}
	slices.Reverse(flips)
	return append(flips, repeats...), isComplete
}

// A planner has the facts that do not change while a plan is worked out.
type planner struct {
	state *state.State
	// latest has each asset as it was when it was last lost, so that a wand comes back with no more charges than it had then.
	latest map[entity.ID]Asset
	// absences says why each asset that cannot come back cannot.
	absences map[entity.ID]string
	// dropOf has, for a change that picked up what the hero had themselves put down, the change that put it down.
	dropOf map[*Change]*Change
	// wasFlipped is true for the number of each change that any rollback has flipped.
	wasFlipped map[int64]bool
}

const heldByAnother = "someone else has had it since"

func newPlanner(s *state.State, changes []*Change, heldLast map[entity.ID]bool) *planner {
	p := &planner{
		state: s, latest: make(map[entity.ID]Asset), absences: make(map[entity.ID]string),
		dropOf: make(map[*Change]*Change), wasFlipped: make(map[int64]bool),
	}
	lostBy := make(map[entity.ID]*Change)
	for _, c := range changes {
		if c.How == PickedUp && len(c.Gained) == 1 && c.Coins == 0 {
			if drop := lostBy[c.Gained[0].ID]; drop != nil && (drop.How == Dropped || drop.How == Stored) {
				p.dropOf[c] = drop
			}
		}
		for _, number := range c.Flips {
			p.wasFlipped[number] = true
		}
		for _, a := range c.Lost {
			p.latest[a.ID] = a
			lostBy[a.ID] = c
			if !heldLast[a.ID] {
				p.absences[a.ID] = heldByAnother
			}
		}
	}
	p.searchRealm()
	return p
}

// searchRealm notes where each lost thing now is, unless it has vanished or a hero has it. A room with no state has none of them.
func (p *planner) searchRealm() {
	s := p.state
	for _, room := range s.Rooms() {
		name := string(room.ID)
		if built := s.Layout.Room(room.ID); built != nil {
			name = built.Name + " (" + name + ")"
		}
		for _, f := range room.Floor {
			p.search([]game.Thing{f.Thing}, "it lies in ", name)
		}
		for _, m := range room.Monsters {
			who := m.Kind
			if kind := s.Catalog.Monsters[m.Kind]; kind != nil {
				who = kind.Noun().Text
			}
			p.search(m.Carries, who, " carries it in ", name)
			p.search(m.Resells, who, " has it for sale in ", name)
		}
	}
}

func (p *planner) search(things []game.Thing, place ...string) {
	for _, t := range things {
		if _, wasLost := p.latest[t.ID]; wasLost {
			p.absences[t.ID] = strings.Join(place, "")
		}
		if inside := state.Contents(t); len(inside) > 0 {
			p.search(inside, append(slices.Clip(place), ", inside ", NameOf(p.state, t))...)
		}
	}
}

// A ledger is a character part of the way through a plan.
type ledger struct {
	held        map[entity.ID]bool
	coins, bank int
	toFlip      []flip
	flips       []int64
	// keptBy is the time of a change that keeps the character's progress as it is, or 0.
	keptBy   game.Tick
	standing []game.StandingChange
}

// settle makes all the flips that can be made.
func (p *planner) settle(l ledger) ledger {
	alwaysKeptBy := l.keptBy
	for range maxRounds {
		next := p.round(l, alwaysKeptBy)
		if next.keptBy != alwaysKeptBy {
			next = p.round(l, next.keptBy)
		}
		isStuck := len(next.flips) == len(l.flips)
		l = next
		if isStuck {
			break
		}
	}
	return l
}

// round tries each flip once. If keptBy is 0, it stops at the first earned change that cannot be flipped, and sets keptBy.
func (p *planner) round(from ledger, keptBy game.Tick) ledger {
	l := ledger{held: maps.Clone(from.held), coins: from.coins, bank: from.bank, flips: slices.Clip(from.flips), keptBy: keptBy}
	isDue := make(map[*Change]bool, len(from.toFlip))
	for _, f := range from.toFlip {
		isDue[f.Change] = true
	}
	isStuck := make(map[entity.ID]bool)
	for _, f := range from.toFlip {
		ids := idsOf(f.Gained, f.Lost)
		isExplained := slices.ContainsFunc(ids, func(id entity.ID) bool { return isStuck[id] })
		why, passed := p.obstacle(&l, f, isDue)
		if why == "" && !isExplained {
			l.apply(f)
			continue
		}
		if f.IsEarned && l.keptBy == 0 {
			l.keptBy = f.At
			return l
		}
		l.toFlip = append(l.toFlip, f)
		for _, id := range ids {
			isStuck[id] = true
		}
		if !isExplained || f.IsEarned {
			what := strings.Join(f.Transfers(), ", ")
			l.standing = append(l.standing, game.StandingChange{At: f.At, What: what, Why: why, Passed: passed})
		}
	}
	return l
}

// sides returns what a flip gives to the hero and what it takes. The sign is that of the change's coins in the flip.
func (f flip) sides() (given, taken []Asset, sign int) {
	if f.isReversal {
		return f.Lost, f.Gained, -1
	}
	return f.Gained, f.Lost, 1
}

// obstacle says why a flip cannot be made, if it cannot. If someone else has had a thing since, it also returns that thing.
func (p *planner) obstacle(l *ledger, f flip, isDue map[*Change]bool) (why string, passed entity.ID) {
	// A thing that was only put down and picked up again has passed to nobody. Any other may have been stored long ago.
	if hows[f.How].isFinal && !p.wasFlipped[f.Number] && !isDue[p.dropOf[f.Change]] {
		return f.DescribeCause(), 0
	}
	if f.IsEarned && l.keptBy != 0 {
		return f.DescribeCause() + "; it stays with the hero's progress", 0
	}
	given, taken, sign := f.sides()
	for _, a := range taken {
		if !l.held[a.ID] {
			return "the hero no longer has " + a.Name, 0
		}
	}
	for _, a := range given {
		lost, isKnown := p.latest[a.ID]
		item := p.state.Catalog.Items[lost.Thing.Kind]
		switch absence := p.absences[a.ID]; {
		case l.held[a.ID] || !isKnown:
			return "the hero has had " + a.Name + " back", 0
		case absence == heldByAnother:
			return f.DescribeCause() + "; " + absence, a.ID
		case absence != "":
			return f.DescribeCause() + "; " + absence, 0
		case item != nil && item.Coins > 0 && f.isReversal && f.Coins <= 0:
			// Money turns into coins as it is taken, so the store never learns who has had it.
			return f.DescribeCause() + "; anyone may have taken the money since", 0
		}
	}
	if l.coins+l.bank+sign*(f.Coins+f.Bank) < 0 {
		return f.DescribeCause() + "; the hero no longer has the coins", 0
	}
	return "", 0
}

func (l *ledger) apply(f flip) {
	given, taken, sign := f.sides()
	for _, a := range given {
		l.held[a.ID] = true
	}
	for _, a := range taken {
		l.held[a.ID] = false
	}
	// The purse and the bank each make up what the other lacks.
	total := l.coins + l.bank + sign*(f.Coins+f.Bank)
	l.bank = min(max(l.bank+sign*f.Bank, 0), total)
	l.coins = total - l.bank
	l.flips = append(l.flips, f.Number)
}
