package native

import (
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/script"
)

// A scriptPlace is where a definition's script is in its file.
type scriptPlace struct {
	scriptLine int  // its first, or 0 if it was not read from a file
	isSpread   bool // each of its lines is one of the file's
}

func (p *scriptPlace) placeScript(n *node) {
	p.scriptLine = n.line + n.textOffset
	p.isSpread = n.isSpread
}

// scripting is what a realm's scripts do, as far as can be told without running them.
type scripting struct {
	scripts    []string
	scriptSize int
	opened     map[string]bool // words of exits
	flagsSet   []string
	brought    [kinds][]int // rooms moved to, monsters spawned, and items given or placed
}

// mentioned has the kind of id that a call takes first.
var mentioned = map[string]kind{
	"move": roomKind, "find_room": roomKind, "spawn": monsterKind, "quest": questKind, "stage": questKind,
	"give": itemKind, "take": itemKind, "has": itemKind, "place": itemKind,
}

// script compiles that of the definition at a position. It returns nil if there is none, or it has errors.
func (l linker) script(s Script, place scriptPlace, of content.ScriptOwner, at position) *script.Program {
	if s == "" || l.scriptSize > content.MaxScriptsSize {
		return nil
	}
	l.scripts = append(l.scripts, string(s))
	last := strings.Count(strings.TrimRight(string(s), " \t\n"), "\n") + 1
	locate := func(line int, cause string) (position, string) {
		line = min(line, last)
		cause = fmt.Sprintf("line %d of the script: %s", line, cause)
		if place.isSpread {
			return at.on(place.scriptLine + line - 1), cause
		}
		return at.on(max(place.scriptLine, at.line)), cause
	}
	const fix = "see help scripts"
	p, errs, warnings := content.CompileScript(string(s), of)
	for _, e := range errs {
		where, cause := locate(e.Line, e.Cause)
		where.fail(cause, fix)
	}
	for _, e := range warnings {
		where, cause := locate(e.Line, e.Cause)
		where.warn(cause, fix)
	}
	if p == nil {
		return nil
	}
	for _, m := range p.Mentions {
		if k, missing := l.noteMention(m); missing {
			where, cause := locate(m.Line, fmt.Sprintf("there is no %s %s%s", k, quote(m.Argument), otherKind(l.in, m.Argument)))
			fix := "add it, or name one in another area as area/id"
			if number := l.guess(k, l.in, m.Argument); number >= 0 {
				fix = didYouMean(strings.TrimPrefix(l.defined[k][number].id, l.in.id+"/"))
			}
			where.warn(cause, fix)
		}
	}
	l.scriptSize += p.Size
	if l.scriptSize > content.MaxScriptsSize {
		at.fail(fmt.Sprintf("with this one, the realm's scripts take over %d MiB once compiled", content.MaxScriptsSize>>20), "have fewer or shorter scripts")
	}
	return p
}

// noteMention reports whether a call names an id that the realm lacks. That is only a warning, so that a script can be written first.
func (l linker) noteMention(m script.Mention) (k kind, missing bool) {
	if m.Callee == "open" {
		if l.opened == nil {
			l.opened = make(map[string]bool)
		}
		l.opened[content.SpellOut(strings.ToLower(m.Argument))] = true
	}
	if m.Callee == "set_flag" {
		l.flagsSet = append(l.flagsSet, m.Argument)
	}
	k, takesID := mentioned[m.Callee]
	if !takesID {
		return k, false
	}
	in := l.in
	key := m.Argument
	if areaID, id, qualified := strings.Cut(key, "/"); qualified {
		in = l.byID[areaID]
		key = id
	}
	if in == nil {
		return k, true
	}
	number, found := in.ids[k][key]
	if found && slices.Contains([]string{"move", "spawn", "give", "place"}, m.Callee) {
		l.brought[k] = append(l.brought[k], number)
	}
	return k, !found && in.whole
}

// isOpenedByScript reports whether any script opens an exit of that word, or of the word of one that leads straight back.
func (d *draft) isOpenedByScript(room, exit int) bool {
	beyond := d.ways[room][exit].to
	back := d.otherSide(room, beyond, d.rooms[room].Exits[exit].Door)
	return d.opened[d.rooms[room].Exits[exit].Verb] || back >= 0 && d.opened[d.rooms[beyond].Exits[back].Verb]
}

// movesHeroes reports whether a room's own script may be a way out of it.
func (d *draft) movesHeroes(room int) bool {
	p := d.rooms[room].Program
	return p != nil && slices.ContainsFunc(p.Mentions, func(m script.Mention) bool { return m.Callee == "move" })
}

// takeFromScripts gives the hero whatever any script could bring them.
func (t *tour) takeFromScripts() {
	for _, name := range t.flagsSet {
		t.achieve(feat{earn, name})
	}
	for _, room := range t.brought[roomKind] {
		t.enter(room)
	}
	for _, item := range t.brought[itemKind] {
		t.receive(t.defined[itemKind][item].id)
	}
	for _, monster := range t.brought[monsterKind] {
		def := t.defined[monsterKind][monster]
		t.meet(content.Spawn{Kind: def.id}, false, def.position)
	}
}
