package build

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/edit"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/games/realm"
	"catacomb/internal/store"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// A Change is one command's view of a draft, together with the edits that the command has made so far. A definition
// that Edit or Create has returned is changed in place, and is saved as it stands when the command ends.
type Change struct {
	ctx    context.Context
	who    Builder
	access store.Access
	draft  *draft

	order []native.Key
	// edited has each definition that the command has touched, in the order that order gives. A removed definition is nil.
	edited   map[native.Key]*edit.Definition
	revision store.Revision
	// isTrusted is true if every edited definition has been in a realm before, so that some checks can be skipped.
	isTrusted bool
}

// An Outcome is the result of a Change that was not refused.
type Outcome struct {
	// Revision is the number of the new revision, or 0 if nothing was different.
	Revision int
	// Notes are warnings about the definitions that were changed.
	Notes []string
}

// View runs read on a draft. Any edits that read makes are not saved.
func (s *Service) View(ctx context.Context, who Builder, name string, read func(*Change) error) error {
	row, access, err := s.findAccess(ctx, who, name)
	if err != nil {
		return err
	}
	return s.withDraft(ctx, row, func(d *draft) error { return read(newChange(ctx, who, access, d)) })
}

func newChange(ctx context.Context, who Builder, access store.Access, d *draft) *Change {
	return &Change{ctx: ctx, who: who, access: access, draft: d, edited: make(map[native.Key]*edit.Definition)}
}

// Change runs apply on a draft, and returns once the result is in the database and in the draft's zone. It runs apply
// again if a builder on another node has saved a revision first.
func (s *Service) Change(ctx context.Context, who Builder, name, summary string, apply func(*Change) error) (outcome Outcome, err error) {
	var c *Change
	for {
		err = s.View(ctx, who, name, func(attempt *Change) (err error) {
			c = attempt
			c.revision.Summary = summary
			err = apply(c)
			if err == nil {
				outcome, err = c.commit()
			}
			return err
		})
		if !errors.Is(err, store.ErrStale) {
			break
		}
	}
	if err == nil && outcome.Revision != 0 {
		news := wire.ForActor(realm.Edited{Builder: who.Name, Revision: outcome.Revision, Summary: c.revision.Summary})
		q := wire.Query{World: realm.DraftOf(name).World, Asker: who.ID, Message: news}
		// A push comes by another connection, so the builder's own session must be told too.
		if c.revision.Pushed {
			q.Asker = 0
		}
		s.announceSaved(ctx, q)
	}
	return outcome, err
}

// Realm returns the draft's row.
func (c *Change) Realm() store.Draft { return c.draft.Draft }

// Has reports whether a definition exists, counting the edits so far.
func (c *Change) Has(key native.Key) bool {
	if d, isEdited := c.edited[key]; isEdited {
		return d != nil
	}
	return c.draft.entry(key) != nil
}

// Read returns a copy of a definition as it was before the change, or nil.
func (c *Change) Read(key native.Key) *edit.Definition { return parseSaved(key, c.draft.body(key)) }

func parseSaved(key native.Key, body string) *edit.Definition {
	if body == "" {
		return nil
	}
	// The body was checked before it was saved.
	d, _ := edit.ParseDefinition(key, body)
	return d
}

// Title returns a definition's name, as it was before the change.
func (c *Change) Title(key native.Key) string {
	if e := c.draft.entry(key); e != nil {
		return e.title
	}
	return ""
}

// Edit returns a definition to be changed in place. The definition must exist.
func (c *Change) Edit(key native.Key) *edit.Definition {
	if _, isEdited := c.edited[key]; !isEdited {
		c.Put(key, c.Read(key))
	}
	return c.edited[key]
}

// Put replaces a definition, or removes it if d is nil.
func (c *Change) Put(key native.Key, d *edit.Definition) {
	if _, isEdited := c.edited[key]; !isEdited {
		c.order = append(c.order, key)
	}
	c.edited[key] = d
}

// Create adds an empty definition, whose id is made from its name.
func (c *Change) Create(kind native.Kind, area, name string) *edit.Definition {
	if kind == native.TriggerKind {
		return c.createTrigger(area)
	}
	stem := idStem(kind, name)
	id := stem
	// The loop ends because every numbered id is valid, and a draft has only so many definitions.
	for n := 2; ; n++ {
		key := native.Key{Kind: kind, Area: area, Name: id}
		if kind == native.AreaKind {
			key = native.Key{Kind: kind, Area: id}
		}
		isValid := n > 2 || kind != native.AreaKind || isAreaName(id)
		if isValid && !c.Has(key) {
			c.Put(key, edit.NewDefinition(key))
			return c.edited[key]
		}
		id = fmt.Sprintf("%s-%d", stem, n)
	}
}

// idStem makes an id of a name. The id is also valid with a hyphen and a number after it.
func idStem(kind native.Kind, name string) string {
	const longest = 40
	id := worldfile.Slug(WithoutArticle(name))
	id = strings.TrimRight(strings.ToValidUTF8(id[:min(len(id), longest)], ""), "-")
	if kind == native.AreaKind && native.IsCopyName(id+"-2") {
		// A file called town-copy.toml would be skipped as a stray copy of town.toml.
		id = strings.ReplaceAll(id, "-", "")
	}
	if !format.IsFoldedID(id) {
		return string(kind)
	}
	return id
}

// Destroy removes a definition and every reference to it. Destroying an area destroys all the definitions in it.
func (c *Change) Destroy(key native.Key) error {
	isGone := func(other native.Key) bool {
		return other == key || key.Kind == native.AreaKind && other.Area == key.Area
	}
	if err := c.CheckAccess(key); err != nil {
		return err
	}
	gone := []native.Key{key}
	if key.Kind == native.AreaKind {
		gone = c.draft.keys(isGone)
	}
	for _, one := range gone {
		c.Put(one, nil)
	}
	for _, one := range gone {
		for _, user := range c.draft.usedBy[one] {
			switch {
			case user == native.TheRealm && one == user.Target(native.RoomKind, edit.As[format.RealmFile](c.Read(user)).Start):
				return Refuse("Heroes start in %s. First type set realm start ROOM, for another room.", one.ID())
			case user == native.TheRealm || isRule(user):
				return Refuse("The %s names the %s. First take it out of there.", user, one)
			case !c.access.Covers(user.Area):
				return Refuse("The %s names the %s, and is not in your areas. Ask its builder to take that out first.", user, one)
			}
			if c.Has(user) {
				c.Edit(user).Keep(func(needed native.Key) bool { return !isGone(needed) })
			}
		}
	}
	return nil
}

// UsedBy returns the definitions that name a definition.
func (c *Change) UsedBy(key native.Key) []native.Key { return slices.Clone(c.draft.usedBy[key]) }

// Keys returns the keys that match, in the order in which their definitions were made.
func (c *Change) Keys(matches func(native.Key) bool) []native.Key { return c.draft.keys(matches) }

// Summarize sets the line that describes the change in the history.
func (c *Change) Summarize(summary string) { c.revision.Summary = summary }

const longestSummary = 160

// commit checks the change and saves it as the next revision, unless nothing is different.
func (c *Change) commit() (outcome Outcome, err error) {
	d := c.draft
	r := &c.revision
	limits, err := d.service.quotaOf(c.ctx, d.Draft)
	if err != nil {
		return outcome, err
	}
	outcome.Notes, err = c.check(limits)
	if err != nil || len(r.Parts) == 0 && r.Undoes == 0 {
		return outcome, err
	}
	if err := c.refuseBlockedTitles(); err != nil {
		return outcome, err
	}
	// The revision to be undone has been reversed already. A revision is saved anyway, so that the next undo goes further back.
	if len(r.Parts) == 0 {
		body := d.body(native.TheRealm)
		r.Parts = []store.Part{{Name: native.TheRealm.String(), Old: body, New: body}}
	}
	r.Number = d.Revision + 1
	r.Hero = c.who.ID
	r.Author = c.who.Name
	r.Summary = worldfile.Truncate(worldfile.Phrase(r.Summary), longestSummary)
	if err := d.service.db().Revise(c.ctx, d.ID, *r, limits.history); err != nil {
		return outcome, err
	}
	d.advance(*r)
	outcome.Revision = r.Number
	return outcome, nil
}

// check fills in the revision's parts, and refuses what is not the builder's to change, or would break the draft or its quota.
// The cheap checks come first, so that no script is compiled for a change that is too large.
func (c *Change) check(limits quota) (notes []string, err error) {
	d := c.draft
	total := d.total
	var parts []edit.Part
	for _, key := range c.order {
		if err := c.ctx.Err(); err != nil {
			return nil, err
		}
		part := store.Part{Name: key.String(), Place: d.lastPlace + 1 + len(parts), Old: d.body(key)}
		var before size
		if old := d.entry(key); old != nil {
			part.Place = old.place
			before = old.size
		}
		if edited := c.edited[key]; edited != nil {
			part.New = edited.Body()
		}
		if part.New == part.Old {
			continue
		}
		if err := c.CheckAccess(key); err != nil {
			// An older version of the server may have laid the text out differently, which is no change by this builder.
			if part.Old != "" && part.New == c.Read(key).Body() {
				continue
			}
			return nil, err
		}
		after, err := c.checkPart(key, part.New, before)
		if err != nil {
			return nil, err
		}
		total = total.plus(before, -1).plus(after, 1)
		parts = append(parts, edit.Part{Key: key, Body: part.New})
		c.revision.Parts = append(c.revision.Parts, part)
	}
	if err := limits.allows(d.total, total); err != nil {
		return nil, err
	}
	if err := c.checkScripts(parts, total[scriptBytes], limits); err != nil {
		return nil, err
	}
	if c.isTrusted || parts == nil {
		return nil, nil
	}
	return c.checkLinks(parts)
}

// checkLinks refuses the first error that the changed parts cause, and returns the warnings about them.
func (c *Change) checkLinks(parts []edit.Part) (notes []string, err error) {
	for _, p := range c.Problems(parts) {
		if !p.IsWarning {
			return nil, Refusal(DescribeProblem(p.Key, p))
		}
		notes = append(notes, DescribeProblem(p.Key, p))
	}
	return notes, nil
}

// checkScripts compiles the scripts of the changed parts, and stops at the first that exceeds the quota. The argument
// bytes is the size of the draft's other scripts.
func (c *Change) checkScripts(parts []edit.Part, bytes int, limits quota) error {
	most := max(limits.most[scriptBytes], c.draft.total[scriptBytes])
	for _, part := range parts {
		if err := c.ctx.Err(); err != nil {
			return err
		}
		if part.Body != "" {
			bytes += c.edited[part.Key].ScriptSize()
		}
		if bytes > most {
			return Refuse("With the script of the %s, this realm would pass its quota of %d %s.",
				part.Key, limits.most[scriptBytes], measureNames[scriptBytes])
		}
	}
	return nil
}

// checkPart checks one changed definition by itself, and returns its new size.
func (c *Change) checkPart(key native.Key, body string, before size) (after size, err error) {
	if body == "" {
		return after, c.checkUnused(key)
	}
	hasBadArea := key != native.TheRealm && !isRule(key) && !isAreaName(key.Area)
	hasBadName := key.Name != "" && !format.IsFoldedID(key.Name)
	if hasBadArea || hasBadName {
		return after, Refuse("%s cannot be an id. Use up to %d letters, digits and hyphens.", worldfile.Quote(key.ID()), worldfile.MaxID)
	}
	definition, err := edit.ParseDefinition(key, body)
	if err != nil {
		return after, Refusal(DescribeProblem(key, err))
	}
	for _, needed := range definition.Refs() {
		if !c.Has(needed) {
			return after, Refuse("The %s names the %s, which does not exist.", key, text.Clean(needed.String()))
		}
	}
	after = sizeOf(definition, body)
	if c.isTrusted {
		return after, nil
	}
	if key.Kind == native.LanguageKind && !c.who.IsAdmin {
		if err := checkServerPhrases(c.Read(key), definition); err != nil {
			return after, err
		}
	}
	return after, checkSize(definition, before, after)
}

// checkUnused refuses to remove a definition that another definition still needs.
func (c *Change) checkUnused(key native.Key) error {
	users := c.draft.usedBy[key]
	if key.Kind == native.AreaKind {
		users = c.draft.keys(func(other native.Key) bool { return other.Area == key.Area })
	}
	for _, user := range users {
		// checkPart checks the references of an edited definition, unless the edits have left it the same.
		if edited, isEdited := c.edited[user]; !isEdited || edited != nil && edited.Body() == c.draft.body(user) {
			return Refuse("That would take away the %s, which the %s still needs.", key, user)
		}
	}
	return nil
}

// isAreaName reports whether a word is safe as the name of an area's file, on any system.
func isAreaName(id string) bool {
	stem := strings.TrimRight(id, "0123456789")
	isDevice := slices.Contains([]string{"con", "prn", "aux", "nul"}, id) || len(id) == 4 && (stem == "com" || stem == "lpt")
	return format.IsFoldedID(id) && id != "realm" && id[0] != '-' && !isDevice && !native.IsCopyName(id)
}

// DescribeProblem turns a problem with a definition into a sentence for a builder in the game.
func DescribeProblem(key native.Key, problem error) string {
	first, _, _ := strings.Cut(problem.Error(), "\n")
	first = withCommand(key, first)
	if !strings.HasSuffix(first, "?") {
		first += "."
	}
	return text.Clean("In the " + key.String() + ", " + first)
}

var (
	missingKey  = regexp.MustCompile(`; (?:add|give it) (\w+) = ("[^"]*"|\[[^\]]*\]|\w+)$`)
	placeholder = regexp.MustCompile(`^\[?"some-(\w+)"\]?$`)
)

// withCommand turns a fix that is worded for a file into the command that makes it.
func withCommand(key native.Key, problem string) string {
	found := missingKey.FindStringSubmatch(problem)
	if found == nil || key.Name == "" || !slices.Contains(edit.KeysOf(key.Kind), found[1]) {
		return problem
	}
	value := strings.NewReplacer(`"..."`, "VALUE", `"`, "", "[", "", "]", "", ", ", "-").Replace(found[2])
	if kind := placeholder.FindStringSubmatch(found[2]); kind != nil {
		value = strings.ToUpper(kind[1])
	}
	return fmt.Sprintf("%s; type set %s %s %s", strings.TrimSuffix(problem, found[0]), key, found[1], value)
}

// createTrigger gives a new trigger the number after the highest in the draft, because scripts know triggers by number alone.
func (c *Change) createTrigger(area string) *edit.Definition {
	highest := 0
	for _, other := range c.Keys(func(key native.Key) bool { return key.Kind == native.TriggerKind }) {
		highest = max(highest, content.Vnum(other.Name))
	}
	key := native.Key{Kind: native.TriggerKind, Area: area, Name: strconv.Itoa(highest + 1)}
	c.Put(key, edit.NewDefinition(key))
	return c.edited[key]
}
