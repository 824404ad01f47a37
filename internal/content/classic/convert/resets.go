package convert

import (
	"fmt"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/classic/diku"
)

// A spawn is one monster that the resets make.
type spawn struct {
	kind    *monster
	carries []*objectCopy
}

// An objectCopy is one copy of an object that the resets make.
type objectCopy struct {
	kind   *object
	inside []*objectCopy
	depth  int
	chance int
	// given means that a monster carries the object instead of wearing it.
	given bool
	// isWielded means that a monster fights with the object.
	isWielded bool
	// isWorthless means that the copy's kind has no price, because every copy of it lies on a floor in ROM.
	isWorthless bool
}

// runResets runs every reset once, as a classic server does when it starts. Whatever is then in a room is what the realm
// restores there at each reset. Limits and conditions are therefore settled here, and not during play.
func (b *builder) runResets() {
	b.setDoorsFromExits()
	b.reserveSecondKinds()
	for _, a := range b.areas.all {
		p := resetRunner{builder: b, area: a, succeeded: a.file.Form >= diku.Merc}
		for _, reset := range a.file.Resets {
			p.Reset = reset
			if a.file.Form < diku.Merc {
				p.succeeded = (!reset.If || p.succeeded) && p.runCircleReset()
			} else {
				p.runMercReset()
			}
		}
	}
	b.separatePlacedCopies()
}

// setDoorsFromExits supports the ROM editor that stores a door's state in its exit. Such a world is recognised by having no
// door resets at all.
func (b *builder) setDoorsFromExits() {
	for _, a := range b.areas.all {
		if slices.ContainsFunc(a.file.Resets, func(r diku.Reset) bool { return r.Command == 'D' }) {
			return
		}
	}
	for i := range b.rooms.all {
		r := &b.rooms.all[i]
		for _, e := range r.Exits {
			if r.area.file.IsEdited && (e.Door == 1 || e.Door == 2) {
				state := content.Closed
				// A door is locked only if its key exists, so that a wrong guess cannot shut heroes out.
				if e.Door == 2 && b.objectID(int(e.Key)) != "" {
					state = content.Locked
				}
				b.setDoor(r, int(e.Direction), int(state))
			}
		}
	}
}

// A resetRunner runs the resets of one area. The embedded Reset is the one that is being run.
type resetRunner struct {
	*builder
	diku.Reset
	area *area
	// last is the monster that was spawned most recently.
	last *spawn
	// justSpawned and justMade are what tbaMUD's T and V apply to. Any other reset forgets the one that it does not make.
	justSpawned *spawn
	justMade    *objectCopy
	// succeeded is the result of the previous reset, on which the next may depend.
	succeeded bool
}

func (p *resetRunner) arg(i int) int { return int(p.Args[i]) }

// find returns the record that an argument of the current reset refers to. If there is none, it records an omission.
func find[T any](p *resetRunner, in *table[T], what string, arg int) *T {
	found := in.get(p.arg(arg))
	if found == nil && p.arg(arg) >= 0 {
		p.area.log.Omit("resets that name what does not exist", int(p.Line), fmt.Sprintf("%s %d", what, p.arg(arg)))
	}
	return found
}

func (p *resetRunner) room(arg int) *room     { return find(p, &p.rooms, "room", arg) }
func (p *resetRunner) object(arg int) *object { return find(p, &p.objects, "object", arg) }

// runCircleReset runs the current reset by Circle's rules, and reports whether it succeeded.
func (p *resetRunner) runCircleReset() bool {
	if p.Command == 'T' || p.Command == 'V' {
		// One that has nothing to apply to leaves the result of the previous reset as it was.
		return p.attachTrigger() || p.succeeded
	}
	if p.Command == 'M' {
		p.justMade = nil
		return p.spawn(content.MaxMonsters)
	}
	p.justSpawned = nil
	switch p.Command {
	case 'D':
		p.justMade = nil
		r := p.room(0)
		return r != nil && p.setDoor(r, p.arg(1), p.arg(2))
	case 'R':
		p.justMade = nil
		r := p.room(0)
		kind := p.object(1)
		if r != nil && kind != nil {
			if i := slices.IndexFunc(r.items, func(l *objectCopy) bool { return l.kind == kind }); i >= 0 {
				r.items = slices.Delete(r.items, i, i+1)
				kind.copies--
			}
		}
		return r != nil && kind != nil
	}
	kind := p.object(0)
	if kind == nil || kind.copies >= p.arg(1) {
		return false
	}
	switch p.Command {
	case 'O':
		r := p.room(2)
		return r != nil && p.add(&r.items, kind) != nil
	case 'P':
		return p.putIn(p.object(2), kind)
	}
	return p.last != nil && p.give(kind) != nil
}

// attachTrigger runs a T or a V reset, and reports whether it had anything to apply to. A trigger that is meant for one monster or
// one object goes to all of its kind.
func (p *resetRunner) attachTrigger() bool {
	var attached *[]int32
	switch owner := diku.Owner(p.arg(0)); {
	case owner == diku.MonsterOwner && p.justSpawned != nil:
		attached = &p.justSpawned.kind.Triggers
	case owner == diku.ObjectOwner && p.justMade != nil:
		attached = &p.justMade.kind.Triggers
	case owner == diku.RoomOwner && p.room(2) != nil:
		attached = &p.room(2).Triggers
	default:
		return false
	}
	if p.Command == 'V' {
		p.area.log.Omit("resets that set a trigger's variable", int(p.Line), "")
	} else if len(*attached) < content.MaxTriggers {
		*attached = append(*attached, p.Args[1])
	}
	return true
}

// runMercReset runs the current reset by Merc's rules.
func (p *resetRunner) runMercReset() {
	switch p.Command {
	case 'M':
		perRoom := content.MaxMonsters
		if p.arg(3) > 0 {
			perRoom = p.arg(3)
		}
		p.succeeded = p.spawn(perRoom)
	case 'O':
		kind := p.object(0)
		r := p.room(2)
		p.succeeded = kind != nil && r != nil && countCopies(r.items, kind) == 0 && p.add(&r.items, kind) != nil
	case 'P':
		kind := p.object(0)
		container := p.object(2)
		p.succeeded = kind != nil && container != nil && p.fill(container, kind, max(1, p.arg(3)))
	case 'G', 'E':
		if kind := p.object(0); kind != nil && p.succeeded && p.last != nil {
			p.giveAsMerc(kind)
		}
	case 'D':
		r := p.room(0)
		p.succeeded = r != nil && p.setDoor(r, p.arg(1), p.arg(2))
	case 'R':
		if r := p.room(0); r != nil && p.arg(1) >= 2 {
			r.made.Maze = min(p.arg(1), len(content.MazeWays))
		}
	}
}

// fill adds copies of an object to a container until it holds the wanted number, and reports whether it added any.
func (p *resetRunner) fill(container, kind *object, wanted int) (added bool) {
	for container.newest != nil && countCopies(container.newest.inside, kind) < wanted {
		if !p.putIn(container, kind) {
			break
		}
		added = true
	}
	return added
}

// giveAsMerc gives an object to the last monster. In ROM, a copy beyond the object's limit appears only one time in
// five. Merc has no such limits, and they do not apply to shopkeepers.
func (p *resetRunner) giveAsMerc(kind *object) {
	limit := p.arg(1)
	if limit > 50 {
		limit = 6
	}
	isLimited := p.isROM && limit >= 0 && (limit > 0 || !p.area.file.IsEdited) && p.byKeeper[p.last.kind] == nil
	isRare := isLimited && kind.copies >= limit
	given := p.give(kind)
	if given != nil && isRare {
		given.chance = 20
		kind.copies--
	}
}

func countCopies(loads []*objectCopy, kind *object) (n int) {
	for _, l := range loads {
		if l.kind == kind {
			n++
		}
	}
	return n
}

func (p *resetRunner) spawn(perRoom int) bool {
	kind := find(p, &p.monsters, "monster", 0)
	r := p.room(2)
	limit := p.arg(1)
	isLimited := limit >= 0 || p.area.file.Form < diku.Merc
	if kind == nil || r == nil || (isLimited && kind.copies >= limit) {
		return false
	}
	if len(r.monsters) >= content.MaxMonsters {
		p.omitOverflow()
		return false
	}
	for _, s := range r.monsters {
		if s.kind == kind {
			perRoom--
		}
	}
	if perRoom > 0 {
		p.last = &spawn{kind: kind}
		p.justSpawned = p.last
		r.monsters = append(r.monsters, p.last)
		kind.copies++
	}
	return perRoom > 0
}

func (p *resetRunner) omitOverflow() {
	p.area.log.Omit("resets that would overfill a room or a container", int(p.Line), "")
}

// add makes a copy of an object, or returns nil if there is no space for it.
func (p *resetRunner) add(to *[]*objectCopy, kind *object) *objectCopy {
	if len(*to) >= content.MaxThings {
		p.omitOverflow()
		return nil
	}
	if kind.holder == nil && p.last != nil {
		kind.holder = p.last.kind
	}
	kind.newest = &objectCopy{kind: kind}
	p.justMade = kind.newest
	kind.copies++
	*to = append(*to, kind.newest)
	return kind.newest
}

// wieldPosition is the place of a weapon, in a reset that equips a monster.
const wieldPosition = 16

func (p *resetRunner) give(kind *object) *objectCopy {
	given := p.add(&p.last.carries, kind)
	if given != nil {
		given.given = p.Command == 'G'
		given.isWielded = p.Command == 'E' && p.arg(2) == wieldPosition
	}
	return given
}

func (p *resetRunner) putIn(container, kind *object) bool {
	if container == nil || container.newest == nil {
		return false
	}
	into := container.newest
	if into.depth+1 >= content.MaxNesting {
		p.omitOverflow()
		return false
	}
	put := p.add(&into.inside, kind)
	if put != nil {
		put.depth = into.depth + 1
		container.fullest = max(container.fullest, len(into.inside))
	}
	return put != nil
}

// populate copies the monsters and objects that the resets have made into the realm's rooms.
func (b *builder) populate() {
	for i := range b.rooms.all {
		r := &b.rooms.all[i]
		r.made.Items = placements(r.items)
		r.made.Monsters = slices.Grow(r.made.Monsters, len(r.monsters))
		for _, s := range r.monsters {
			r.made.Monsters = append(r.made.Monsters, content.Spawn{Kind: s.kind.id, Carries: placements(s.carries)})
			if !s.kind.made.Peaceful {
				r.area.levels = append(r.area.levels, b.level(s.kind.Level))
			}
		}
	}
}

func placements(loads []*objectCopy) []content.Placement {
	all := slices.Grow([]content.Placement(nil), len(loads))
	for _, l := range loads {
		all = append(all, content.Placement{Kind: l.kind.id, Chance: l.chance, Inside: placements(l.inside)})
	}
	return all
}
