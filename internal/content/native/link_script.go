package native

import (
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/script"
)

// A ScriptPosition is where a definition's script is in its file.
type ScriptPosition struct {
	scriptLine int  // its first, or 0 if it was not read from a file
	isSpread   bool // each of its lines is one of the file's
}

func (p *ScriptPosition) placeScript(n *Node) {
	p.scriptLine = n.Line + n.textOffset
	p.isSpread = n.isSpread
}

// scriptEffects is what a realm's scripts do, as far as can be told without running them.
type scriptEffects struct {
	scripts     []string
	scriptSize  int
	openedExits map[string]bool // words of exits
	flagsSet    []string
	broughtIn   [kindCount][]int // rooms moved to, monsters spawned, and items given or placed
}

// kindsByCallee has the kind of id that a call takes first.
var kindsByCallee = map[string]kind{
	"move": roomKind, "find_room": roomKind, "spawn": monsterKind, "quest": questKind, "stage": questKind,
	"give": itemKind, "take": itemKind, "has": itemKind, "place": itemKind,
}

// script compiles that of the definition at a position. It returns nil if there is none, or it has errors.
func (l linker) script(s Script, place ScriptPosition, of content.ScriptOwner, at Position) *script.Program {
	if s == "" || l.scriptSize > content.MaxScriptsSize {
		return nil
	}
	l.scripts = append(l.scripts, string(s))
	last := strings.Count(strings.TrimRight(string(s), " \t\n"), "\n") + 1
	locate := func(line int, cause string) (Position, string) {
		line = min(line, last)
		cause = fmt.Sprintf("line %d of the script: %s", line, cause)
		if place.isSpread {
			return at.OnLine(place.scriptLine + line - 1), cause
		}
		return at.OnLine(max(place.scriptLine, at.Line)), cause
	}
	const fix = "see help scripts"
	p, errs, warnings := content.CompileScript(string(s), of)
	for _, e := range errs {
		where, cause := locate(e.Line, e.Cause)
		where.Fail(cause, fix)
	}
	for _, e := range warnings {
		where, cause := locate(e.Line, e.Cause)
		where.Warn(cause, fix)
	}
	if p == nil {
		return nil
	}
	for _, m := range p.Mentions {
		if k, missing := l.noteMention(m); missing {
			where, cause := locate(m.Line, fmt.Sprintf("there is no %s %s%s", k, quote(m.Argument), otherKind(l.area, m.Argument)))
			fix := "add it, or name one in another area as area/id"
			if number := l.guess(k, l.area, m.Argument); number >= 0 {
				fix = DidYouMean(strings.TrimPrefix(l.defined[k][number].id, l.area.Id+"/"))
			}
			where.Warn(cause, fix)
		}
	}
	l.scriptSize += p.Size
	if l.scriptSize > content.MaxScriptsSize {
		at.Fail(fmt.Sprintf("with this one, the realm's scripts take over %d MiB once compiled", content.MaxScriptsSize>>20), "have fewer or shorter scripts")
	}
	return p
}

// noteMention reports whether a call names an id that the realm lacks. That is only a warning, so that a script can be written first.
func (l linker) noteMention(m script.Mention) (k kind, missing bool) {
	if m.Callee == "open" {
		if l.openedExits == nil {
			l.openedExits = make(map[string]bool)
		}
		l.openedExits[content.SpellOut(strings.ToLower(m.Argument))] = true
	}
	if m.Callee == "set_flag" {
		l.flagsSet = append(l.flagsSet, m.Argument)
	}
	k, takesID := kindsByCallee[m.Callee]
	if !takesID {
		return k, false
	}
	in := l.area
	key := m.Argument
	if areaID, id, qualified := strings.Cut(key, "/"); qualified {
		in = l.areasByID[areaID]
		key = id
	}
	if in == nil {
		return k, true
	}
	number, found := in.ids[k][key]
	if found && slices.Contains([]string{"move", "spawn", "give", "place"}, m.Callee) {
		l.broughtIn[k] = append(l.broughtIn[k], number)
	}
	return k, !found && in.IsComplete
}

// isOpenedByScript reports whether any script opens an exit of that word, or of the word of one that leads straight back.
func (d *Realm) isOpenedByScript(room, exit int) bool {
	beyond := d.exits[room][exit].to
	back := d.otherSide(room, beyond, d.Rooms[room].Exits[exit].Door)
	return d.openedExits[d.Rooms[room].Exits[exit].Verb] || back >= 0 && d.openedExits[d.Rooms[beyond].Exits[back].Verb]
}

// movesHeroes reports whether a room's own script may be a way out of it.
func (d *Realm) movesHeroes(room int) bool {
	p := d.Rooms[room].Program
	return p != nil && slices.ContainsFunc(p.Mentions, func(m script.Mention) bool { return m.Callee == "move" })
}

// applyScripts gives the hero whatever any script could bring them.
func (t *playthrough) applyScripts() {
	for _, name := range t.flagsSet {
		t.achieve(milestone{earnFlag, name})
	}
	for _, room := range t.broughtIn[roomKind] {
		t.enter(room)
	}
	for _, item := range t.broughtIn[itemKind] {
		t.receive(t.defined[itemKind][item].id)
	}
	for _, monster := range t.broughtIn[monsterKind] {
		def := t.defined[monsterKind][monster]
		t.meet(content.Spawn{Kind: def.id}, false, def.Position)
	}
}
