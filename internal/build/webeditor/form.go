package webeditor

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"catacomb/internal/build"
	"catacomb/internal/build/olc"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/edit"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/game"
)

// A Form holds the values of one definition, and describes how to ask for its keys.
type Form struct {
	Key     string                      `json:"key"`
	Title   string                      `json:"title"`
	Root    string                      `json:"root"`
	Records map[string][]edit.FormField `json:"records"`
	// Base is the definition's text when the form was opened. It comes back in the Edit, which is merged against it.
	Base   string         `json:"base"`
	Values map[string]any `json:"values"`

	ScriptHelp string `json:"scriptHelp,omitempty"`
	// ReadOnly says why the builder cannot save the form, if they cannot.
	ReadOnly string `json:"readOnly,omitempty"`
}

func formOf(d *edit.Definition, rules *ruleset.Ruleset) *Form {
	form := &Form{Key: d.String(), Title: d.Title(), Base: d.Body(), Values: d.Values()}
	form.Root, form.Records = edit.Form(d.Kind, rules)
	if d.Kind == native.TriggerKind {
		form.ScriptHelp = helpOn("triggers")
	} else if edit.HasKey(d.Kind, "script") {
		form.ScriptHelp = helpOn("scripts")
	}
	return form
}

// helpOn returns the text that help shows in the game for a topic.
func helpOn(name string) string {
	for _, g := range game.All() {
		for _, topic := range g.Help.Topics {
			if topic.Name == name {
				return topic.Text
			}
		}
	}
	return ""
}

// Form returns the form of a definition as it is now.
func (e Editor) Form(key native.Key) (form *Form, err error) {
	err = e.view(func(c *build.Change) error {
		if !c.Has(key) {
			return Missing(key)
		}
		form = formOf(c.Read(key), c.Rules())
		if refusal := c.CheckAccess(key); refusal != nil {
			form.ReadOnly = refusal.Error()
		}
		return nil
	})
	return form, err
}

// An Edit is what the browser sends to save a form. It has only the keys that the builder has changed.
type Edit struct {
	Key     string         `json:"key"`
	Base    string         `json:"base"`
	Changes map[string]any `json:"changes"`
}

// Saved is the result of an Edit that was accepted.
type Saved struct {
	// Revision is the number of the new revision, or 0 if nothing was different.
	Revision int      `json:"revision"`
	Notes    []string `json:"notes,omitempty"`
}

// A Rejection says why an Edit was not saved.
type Rejection struct {
	Words    string    `json:"error"`
	Problems []Problem `json:"problems,omitempty"`

	// After a conflict, Form is the form as other builders have left it, and Mine is its values with this builder's
	// changes on top. Saving Mine overwrites only the values that Problems has shown.
	Form *Form          `json:"form,omitempty"`
	Mine map[string]any `json:"mine,omitempty"`
}

func (r *Rejection) Error() string { return r.Words }

// A Problem is about one field, or about the whole form if it has no Path.
type Problem struct {
	Path  []string `json:"path,omitempty"`
	Words string   `json:"words"`
	// Line is the line within the field, if the field is a script.
	Line int `json:"line,omitempty"`
}

// Save saves an Edit as one revision.
func (e Editor) Save(submitted Edit) (Saved, error) {
	key := native.ParseKey(submitted.Key)
	isAdmitted := false
	var notes []string
	outcome, err := e.Service.Change(e.Context, e.Who, e.Realm, "", func(c *build.Change) error {
		isAdmitted = true
		if !c.Has(key) {
			return Missing(key)
		}
		if err := c.CheckAccess(key); err != nil {
			return err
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
		return conflictRejection(base, mine, c.Read(key), c.Rules())
	}
	olc.UpdateRelatedKeys(c, base, mine)
	var changed []string
	for _, name := range edit.KeysOf(key.Kind) {
		if _, isChanged := submitted.Changes[name]; isChanged {
			changed = append(changed, name)
		}
	}
	c.Summarize(key.String() + ": edit " + strings.Join(changed, ", "))
	return nil
}

// finder accepts only exact ids. A command says what it has understood, but a form does not, so a guess would go unnoticed.
func finder(c *build.Change, area string) edit.Finder {
	return func(kind native.Kind, typed string) (native.Key, error) {
		if key, isFound := c.FindExact(area, typed, kind); isFound {
			return key, nil
		}
		return native.Key{}, build.Refuse("There is no %s with the id %s. Choose one of those offered.", kind, worldfile.Quote(typed))
	}
}

func conflictRejection(base, mine, now *edit.Definition, rules *ruleset.Ruleset) error {
	const refusal = "Not saved: another builder has changed the same thing. Save again to replace theirs with yours."
	r := &Rejection{Words: refusal, Form: formOf(now, rules)}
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

// check finds the errors for which the change would be refused, each with its field, and returns the warnings as
// notes. A quest may lack a giver or stages. A quest with a wrong stage is refused, since it would be missing when the
// builder tests.
func check(c *build.Change, d *edit.Definition) (problems []Problem, notes []string) {
	found := c.Problems([]edit.Part{{Key: d.Key, Body: d.Body()}})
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
