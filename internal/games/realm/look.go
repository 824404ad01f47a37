package realm

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/game/orders"
	"catacomb/internal/text"
)

const tooDark = "It is too dark to see. You need a light."

func init() {
	look := game.Looking(verb(look).anytime)
	look.Aliases, look.Args = []string{"examine", "x", "ex", "exa", "inspect", "search"}, "[THING]"
	look.Help = "Shows where you are again, or anything that is here, that you have, or that the room mentions."
	look.Button = func(_ *game.Zone, h *game.Hero) string {
		if h.Aloof {
			return "Look"
		}
		return ""
	}
	Game.Add(look, game.Verb{
		Name: "read", Args: "THING", Group: "Things", Do: verb(read).anytime, Help: "Reads what is written on something.",
	}, game.Verb{
		Name: "exits", Group: "Move", Do: verb(listExits).anytime, Help: "Lists the ways out, and where you know them to lead.",
	}, game.Verb{
		Name: "scan", Group: "Move", Do: verb(scan).anytime, Help: "Tells who is in the rooms next to yours.",
	})
}

func (r *rules) Turn(z *game.Zone, h *game.Hero) {
	showRoom(z, h, r.room(z, h.Room))
	if h.Aloof {
		z.Ask(h)
	} else {
		orders.Show(z, h)
	}
}

// times returns a name, with a count if it stands for several.
func times(name string, count int) string {
	if count > 1 {
		return name + " (" + strconv.Itoa(count) + ")"
	}
	return name
}

// collapse counts the lines that are alike.
func collapse(lines []string) (distinct []string) {
	if len(lines) < 2 {
		return lines
	}
	counts := make(map[string]int)
	for _, line := range lines {
		if counts[line]++; counts[line] == 1 {
			distinct = append(distinct, line)
		}
	}
	for i, line := range distinct {
		distinct[i] = times(line, counts[line])
	}
	return distinct
}

func showRoom(z *game.Zone, h *game.Hero, rm *room) {
	if isBuilding(z, h) {
		defer showBuilderNote(z, h, rm)
	}
	if !isLit(z, rm) {
		z.Show(h, Place{Name: rm.Name, Description: tooDark})
	} else {
		z.Show(h, Place{Name: rm.Name, Description: rm.Description})
		var folk, things []string
		for _, d := range rm.dwellers {
			folk = append(folk, presence(z, h, d))
		}
		for _, l := range rm.Floor {
			if item := z.Catalog.Items[l.Kind]; item != nil && item.Line != "" {
				things = append(things, item.Line)
			} else if item != nil {
				things = append(things, "There is "+item.Name+" here.")
			}
		}
		if folk != nil {
			z.Show(h, Folk{collapse(folk)})
		}
		if things != nil {
			z.Show(h, Things{collapse(things)})
		}
	}
	showAwaited(z, h, rm)
	z.ShowCompany(h)
	z.Show(h, Doorways{waysOut(h, rm)})
}

func presence(z *game.Zone, h *game.Hero, d *dweller) string {
	kind := d.Creature()
	line := kind.Line
	if d.isFighting() {
		return text.Capitalize(kind.Name) + " is here, fighting."
	} else if line == "" {
		line = text.Capitalize(kind.Name) + " is here."
	}
	if hasBusiness(z, h, d.Kind) {
		line += " " + the(kind.Name) + " wants to talk to you."
	}
	return line
}

// waysOut returns the exits that a hero can see. A hidden one is shown once they have been through it.
func waysOut(h *game.Hero, rm *room) []game.WayOut {
	ways := make([]game.WayOut, 0, len(rm.Exits))
	for i := range rm.Exits {
		exit := &rm.Exits[i]
		way := game.WayOut{Direction: exit.Verb}
		if own(h).seen[int32(exit.Room().Number)] {
			way.To = &exit.Room().Number
		}
		if latch := rm.latch(exit); latch != content.Open {
			way.Door = latch.String() + " " + exit.Door.Name
		}
		if !exit.Hidden || way.To != nil {
			ways = append(ways, way)
		}
	}
	return ways
}

func look(r *rules, z *game.Zone, h *game.Hero, typed string) {
	if word, rest := text.CutWord(typed); slices.Contains([]string{"at", "in", "inside", "into"}, text.Fold(word)) && rest != "" {
		typed = rest
	}
	if slices.Contains([]string{"", "around", "room", "here"}, text.Fold(typed)) {
		r.Turn(z, h)
		return
	}
	rm := r.room(z, h.Room)
	if words := describeNamed(z, h, rm, typed); words != "" {
		z.Show(h, game.Passage{Description: words})
		z.Ask(h)
		return
	}
	z.Refuse(h, unseen(z, rm, typed))
}

// describeNamed returns the words for whatever best fits a noun, or nothing.
func describeNamed(z *game.Zone, h *game.Hero, rm *room, typed string) string {
	if way := content.SpellOut(text.Fold(typed)); rm.Exit(way) != nil {
		return describeExit(h, rm, rm.Exit(way))
	} else if content.DirectionOf(way) != nil {
		if i := slices.IndexFunc(rm.Details, func(d content.Detail) bool { return slices.Contains(strings.Fields(d.Keywords), way) }); i >= 0 && isLit(z, rm) {
			return rm.Details[i].Text
		}
		return "There is no way there."
	}
	type sight struct {
		key, words string
		tell       func() string
	}
	var sights []sight
	addDetails := func(details []content.Detail) {
		for _, detail := range details {
			sights = append(sights, sight{detail.Keywords, "", func() string { return detail.Text }})
		}
	}
	addThings := func(things []game.Thing) {
		for _, thing := range things {
			key, words := h.Item(thing).Names()
			sights = append(sights, sight{key, words, func() string { return describeThing(z, thing) }})
		}
	}
	lit, things := isLit(z, rm), inReach(z, h, rm)
	for _, d := range rm.dwellers {
		if key, words := d.names(); lit {
			sights = append(sights, sight{key, words, func() string { return describeDweller(z, d) }})
		}
	}
	// The room comes before the pack, or a pot of lamp oil would hide a clue in some lamps.
	if first, _ := text.CutWord(typed); lit && text.Fold(first) != "my" {
		addThings(inSight(z, rm))
		addDetails(rm.Details)
	}
	addThings(slices.Concat(h.Pack, h.Worn))
	for _, thing := range things {
		addDetails(h.Item(thing).Details)
	}
	for i := range rm.Exits {
		if exit := &rm.Exits[i]; exit.Door != nil {
			sights = append(sights, sight{exit.Door.Name, "door " + exit.Door.Keywords, func() string { return describeExit(h, rm, exit) }})
		}
	}
	for _, w := range rm.wares(z) {
		key, words := h.Item(w.Thing).Names()
		sights = append(sights, sight{key, words, func() string { return describeThing(z, w.Thing) }})
	}
	if named := game.Match(game.ParseNoun(typed), sights, func(s sight) (string, string) { return s.key, s.words }); len(named) > 0 {
		return named[0].tell()
	} else if friend := orders.Friend(z, h, typed); friend != nil {
		return gear.Portrait(friend)
	} else if lit {
		return describeMentioned(h, rm, typed)
	}
	return ""
}

// describeMentioned answers for a noun that is no thing's own, but that the hero may have read here.
func describeMentioned(h *game.Hero, rm *room, typed string) string {
	if exit := wayToward(h, rm, typed); exit != nil {
		return "Type " + exit.Verb + " to go there."
	}
	if mentions(rm.Description, typed) || slices.ContainsFunc(rm.dwellers, func(d *dweller) bool { return mentions(d.Creature().Line, typed) }) {
		return "You see nothing more of that than you have been told."
	}
	for _, detail := range rm.Details {
		if len(content.Bare(typed)) > 3 && hasWords(detail.Text, typed) {
			return detail.Text
		}
	}
	return ""
}

// mentions lets a long noun be any part of the prose, so that glint finds glints.
func mentions(prose, typed string) bool {
	noun := text.Fold(content.Bare(typed))
	return len(noun) > 3 && strings.Contains(text.Fold(prose), noun) || len(noun) == 3 && noun != "the" && hasWords(prose, noun)
}

func hasWords(prose, typed string) bool {
	spaced := func(s string) string {
		return " " + strings.Join(strings.FieldsFunc(text.Fold(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), " ") + " "
	}
	return strings.Contains(spaced(prose), spaced(content.Bare(typed)))
}

func describeExit(h *game.Hero, rm *room, exit *content.Exit) string {
	words := exit.Description
	if to := exit.Room(); words == "" && own(h).seen[int32(to.Number)] {
		words = "That way lies " + to.Name + "."
	}
	if exit.Door != nil {
		words += " The " + exit.Door.Name + " is " + rm.latch(exit).String() + "."
	}
	return cmp.Or(strings.TrimSpace(words), "You have not been that way.")
}

func describeDweller(z *game.Zone, d *dweller) string {
	kind := d.Creature()
	words := cmp.Or(kind.Description, "You see nothing special about "+content.Definite(kind.Name)+".")
	if d.Health < d.MaxHealth {
		words += "\n" + the(kind.Name) + " has " + strconv.Itoa(d.Health) + " of " + strconv.Itoa(d.MaxHealth) + " health."
	}
	if carries := namesOf(z, d.carries); carries != nil {
		words += "\n" + the(kind.Name) + " has " + tally(carries) + "."
	}
	return words
}

func namesOf(z *game.Zone, things []game.Thing) (names []string) {
	for _, thing := range known(z, things) {
		names = append(names, z.Catalog.Item(thing.Kind).Name)
	}
	return names
}

func describeThing(z *game.Zone, thing game.Thing) string {
	item := z.Catalog.Item(thing.Kind)
	lines := []string{item.Description}
	if shown := game.ShowThing(item, thing); item.Does != "" || thing.Bound {
		lines = append(lines, shown.Line())
	}
	if item.Slot != "" && item.Slot != content.Weapon {
		lines = append(lines, "It can be worn ("+string(item.Slot)+").")
	}
	if item.Text != "" {
		lines = append(lines, "It reads: "+item.Text)
	}
	if item.Holds > 0 {
		lines = append(lines, describeContents(z, thing))
	}
	return cmp.Or(strings.TrimSpace(strings.Join(lines, "\n")), "You see nothing special about "+content.Definite(item.Name)+".")
}

func describeContents(z *game.Zone, thing game.Thing) string {
	item := z.Catalog.Item(thing.Kind)
	switch inside := namesOf(z, contents(thing)); {
	case latchOf(thing) != content.Open && item.Lid != nil:
		return the(item.Name) + " is " + latchOf(thing).String() + "."
	case inside == nil:
		return the(item.Name) + " is empty."
	default:
		return the(item.Name) + " holds " + tally(inside) + "."
	}
}

func read(r *rules, z *game.Zone, h *game.Hero, typed string) {
	rm := r.room(z, h.Room)
	written := slices.DeleteFunc(inReach(z, h, rm), func(t game.Thing) bool { return h.Item(t).Text == "" })
	thing, found := gear.Find(h, typed, written)
	if typed == "" && len(written) == 1 {
		thing, found = written[0], true
	}
	switch {
	case !isLit(z, rm):
		z.Refuse(h, tooDark)
	case found:
		z.Show(h, game.Passage{Description: h.Item(thing).Text})
		z.Ask(h)
	case typed == "":
		z.Refuse(h, "Read what?")
	default:
		look(r, z, h, typed)
	}
}

func listExits(r *rules, z *game.Zone, h *game.Hero, _ string) {
	rm := r.room(z, h.Room)
	ways := waysOut(h, rm)
	z.Show(h, Doorways{ways})
	var lines []string
	for _, way := range ways {
		if way.To != nil {
			lines = append(lines, "  "+text.Capitalize(way.Direction)+": "+rm.Exit(way.Direction).Room().Name)
		}
	}
	if lines != nil {
		z.Show(h, game.Listing{Lines: lines})
	}
	z.Ask(h)
}

func scan(r *rules, z *game.Zone, h *game.Hero, _ string) {
	rm := r.room(z, h.Room)
	var lines []string
	for _, way := range waysOut(h, rm) {
		if way.Door != "" {
			continue
		}
		next := r.stir(z, rm.Exit(way.Direction).To)
		var names []string
		for _, d := range next.dwellers {
			names = append(names, d.Creature().Name)
		}
		near := z.Near(next.ID)
		names = append(names, game.Names(near[:min(len(near), maxScanned)])...)
		if !isLit(z, next) {
			names = []string{"darkness"}
		} else if len(near) > maxScanned {
			names = append(names, strconv.Itoa(len(near)-maxScanned)+" more heroes")
		}
		if names != nil {
			lines = append(lines, "  "+text.Capitalize(way.Direction)+": "+tally(names)+".")
		}
	}
	if lines == nil {
		z.Show(h, Note{"You see nobody in the rooms around you."})
	} else {
		z.Show(h, game.Listing{Heading: "You look around:", Lines: lines})
	}
	z.Ask(h)
}

const maxScanned = 5
