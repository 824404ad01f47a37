package editor

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"catacomb/internal/build"
	"catacomb/internal/build/desk"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/edit"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/game"
)

// A Form is one definition, and how to ask for its keys.
type Form struct {
	Key     string                      `json:"key"`
	Title   string                      `json:"title"`
	Root    string                      `json:"root"`
	Records map[string][]edit.FormField `json:"records"`
	Base    string                      `json:"base"` // comes back with a save, which is merged against it
	Values  map[string]any              `json:"values"`

	ScriptHelp string `json:"scriptHelp,omitempty"`
}

func formOf(d *edit.Definition) *Form {
	form := &Form{Key: d.String(), Title: d.Title(), Base: d.Body(), Values: d.Values()}
	form.Root, form.Records = edit.Form(d.Kind)
	if edit.HasKey(d.Kind, "script") {
		form.ScriptHelp = scriptHelp()
	}
	return form
}

// scriptHelp is what help scripts shows in the game.
func scriptHelp() string {
	for _, g := range game.All() {
		for _, topic := range g.Help.Topics {
			if topic.Name == "scripts" {
				return topic.Text
			}
		}
	}
	return ""
}

// Form returns that of a definition as it is now.
func (e Editor) Form(key native.Key) (form *Form, err error) {
	err = e.view(func(c *build.Change) error {
		if !c.Has(key) {
			return Missing(key)
		}
		form = formOf(c.Read(key))
		return nil
	})
	return form, err
}

// An Edit is a form, sent back with the keys that its builder has changed.
type Edit struct {
	Key     string         `json:"key"`
	Base    string         `json:"base"`
	Changes map[string]any `json:"changes"`
}

// Saved is what became of an Edit.
type Saved struct {
	Revision int      `json:"revision"` // 0 if nothing was different
	Notes    []string `json:"notes,omitempty"`
}

// A Rejection is why an Edit was not saved.
type Rejection struct {
	Words    string    `json:"error"`
	Problems []Problem `json:"problems,omitempty"`

	// After a clash, the form as others have left it, and its values with the builder's changes over them.
	// To save those replaces only what the problems have shown.
	Form *Form          `json:"form,omitempty"`
	Mine map[string]any `json:"mine,omitempty"`
}

func (r *Rejection) Error() string { return r.Words }

// A Problem is with one field, or with no path the whole form.
type Problem struct {
	Path  []string `json:"path,omitempty"`
	Words string   `json:"words"`
	Line  int      `json:"line,omitempty"` // of a script
}

// Save makes one revision of an Edit.
func (e Editor) Save(submitted Edit) (Saved, error) {
	key := native.ParseKey(submitted.Key)
	isAdmitted := false
	var notes []string
	outcome, err := e.Workshop.Change(e.Context, e.Who, e.Realm, "", func(c *build.Change) error {
		isAdmitted = true
		if !c.Has(key) {
			return Missing(key)
		}
		if err := apply(c, key, submitted); err != nil {
			return err
		}
		var problems []Problem
		problems, notes = check(c, c.Edit(key))
		if problems != nil {
			return &Rejection{Words: "Not saved.", Problems: problems}
		}
		return nil
	})
	if refusal, isRefused := errors.AsType[build.Refusal](err); isRefused && isAdmitted {
		err = &Rejection{Words: "Not saved. " + string(refusal)}
	}
	return Saved{outcome.Revision, notes}, err
}

func apply(c *build.Change, key native.Key, submitted Edit) error {
	base, err := edit.ParseDefinition(key, submitted.Base)
	if err != nil && submitted.Base != c.Body(key) {
		return build.Refuse("What the form was opened with cannot be read. Open it again.")
	}
	mine, _ := edit.ParseDefinition(key, submitted.Base)
	var problems []Problem
	for _, p := range mine.Fill(submitted.Changes, finder(c, key.Area)) {
		problems = append(problems, Problem{Path: p.Path, Words: advice(p.Err)})
	}
	if problems != nil {
		return &Rejection{Words: "Not saved.", Problems: problems}
	}
	if c.Merge(key, base, mine) != "" {
		return conflictRejection(base, mine, c.Read(key))
	}
	desk.UpdateRelatedKeys(c, base, mine)
	var changed []string
	for _, name := range edit.KeysOf(key.Kind) {
		if _, isChanged := submitted.Changes[name]; isChanged {
			changed = append(changed, name)
		}
	}
	c.Summarize(key.String() + ": edit " + strings.Join(changed, ", "))
	return nil
}

// finder makes no guess, since a form does not say what it has understood.
func finder(c *build.Change, area string) edit.Finder {
	return func(kind native.Kind, typed string) (native.Key, error) {
		if key, isFound := c.FindExact(area, typed, kind); isFound {
			return key, nil
		}
		return native.Key{}, build.Refuse("There is no %s with the id %s. Choose one of those offered.", kind, worldfile.Quote(typed))
	}
}

func conflictRejection(base, mine, now *edit.Definition) error {
	r := &Rejection{Words: "Not saved: another builder has changed the same thing. Save again to replace theirs with yours.", Form: formOf(now)}
	for _, conflict := range edit.Merge(base, now, mine) {
		path := strings.SplitN(conflict, ".", 2)
		words := "Meanwhile another builder has taken this out."
		if theirs := now.TypedAt(conflict); theirs != "" {
			words = "Meanwhile another builder has made this:\n" + theirs
		}
		r.Problems = append(r.Problems, Problem{Path: path, Words: words})
	}
	r.Mine = mine.Values()
	return r
}

var scriptLine = regexp.MustCompile(`^line (\d+) of the script`)

// check finds what the change would be refused for, but with the field that is at fault. Notes are its warnings.
// A quest may lack a giver or stages, but one whose stage is wrong is refused, or it would be missing from a test.
func check(c *build.Change, d *edit.Definition) (problems []Problem, notes []string) {
	part := edit.Part{Key: d.Key, Body: d.Body()}
	_, found := edit.LinkPatch([]edit.Part{part}, func(key native.Key) string {
		if key == d.Key {
			return part.Body
		}
		return c.Body(key)
	})
	const most = 20
	for _, p := range found {
		if p.Key != d.Key || len(problems) == most {
			continue
		}
		if p.IsWarning && !p.IsSetAside {
			notes = append(notes, advice(p))
			continue
		}
		problem := Problem{Path: d.Locate(p.Line), Words: advice(p)}
		if told := scriptLine.FindStringSubmatch(p.Cause); told != nil {
			problem.Path = []string{"script"}
			problem.Line, _ = strconv.Atoi(told[1])
		}
		problems = append(problems, problem)
	}
	return problems, notes[:min(len(notes), most)]
}
