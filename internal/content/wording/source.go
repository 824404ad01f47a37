package wording

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
)

// English is the code of the language that has every phrase.
const English = "en"

// A Source is a language as it is written, or a set of changes to one.
type Source struct {
	// Articles describes each word that can start a name, such as "a" or "una".
	Articles map[string]Article `json:"articles,omitempty" toml:"articles"`
	// Contractions maps a word and the article after it to their joined form, as "de el" becomes "del".
	Contractions map[string]string `json:"contractions,omitempty" toml:"contractions"`
	// Commands maps the English name of a command or a direction to the words for it. The first is the one that is shown.
	Commands map[string][]string `json:"commands,omitempty" toml:"commands"`
	// Words maps an English word that is typed inside a command, such as "all", to the words for it.
	Words   map[string][]string `json:"words,omitempty" toml:"words"`
	Phrases map[string]Forms    `json:"phrases,omitempty" toml:"-"`
	// Texts translates the texts of the built-in rules. Only the compiler of rules reads it.
	Texts map[string]string `json:"-" toml:"texts"`
}

// Forms are the templates of one phrase. Others is for bystanders, and stands in for either of the other two if that is empty.
type Forms struct {
	Actor  string `json:"actor,omitempty"`
	Target string `json:"target,omitempty"`
	Others string `json:"others"`
}

// Add copies another source into this one, replacing what both have.
func (s *Source) Add(other *Source) {
	s.Articles = merged(s.Articles, other.Articles)
	s.Contractions = merged(s.Contractions, other.Contractions)
	s.Commands = merged(s.Commands, other.Commands)
	s.Words = merged(s.Words, other.Words)
	s.Phrases = merged(s.Phrases, other.Phrases)
	s.Texts = merged(s.Texts, other.Texts)
}

// IsEmpty reports whether the source changes nothing.
func (s *Source) IsEmpty() bool {
	return len(s.Articles)+len(s.Contractions)+len(s.Commands)+len(s.Words)+len(s.Phrases)+len(s.Texts) == 0
}

//go:embed languages
var files embed.FS

// A builtInLanguage is read when it is first needed.
type builtInLanguage struct {
	source  func() *Source
	catalog func() *Catalog
}

var builtIn = func() map[string]*builtInLanguage {
	all := make(map[string]*builtInLanguage)
	for _, code := range []string{English, "es"} {
		l := &builtInLanguage{source: sync.OnceValue(func() *Source { return readBuiltIn(code) })}
		l.catalog = sync.OnceValue(func() *Catalog {
			base := new(Catalog)
			if code != English {
				base = all[English].catalog()
			}
			c := base.with(code, l.source())
			c.changes = nil
			return c
		})
		all[code] = l
	}
	return all
}()

// Languages returns the codes of the built-in languages.
func Languages() []string { return slices.Sorted(maps.Keys(builtIn)) }

// BuiltIn returns a built-in language as it is written, or nil. The caller must not change it.
func BuiltIn(code string) *Source {
	if l := builtIn[code]; l != nil {
		return l.source()
	}
	return nil
}

// readBuiltIn panics at a mistake in the embedded files, which every test would find.
func readBuiltIn(code string) *Source {
	whole := new(Source)
	names, _ := fs.Glob(files, "languages/"+code+"/*.toml")
	for _, name := range names {
		var file struct {
			Source
			Phrases map[string]any `toml:"wording"`
		}
		data, _ := files.ReadFile(name)
		if err := toml.Unmarshal(data, &file); err != nil {
			panic(fmt.Errorf("%s: %w", name, err))
		}
		file.Source.Phrases = make(map[string]Forms)
		for key, written := range file.Phrases {
			if _, isRepeated := whole.Phrases[key]; isRepeated {
				panic(name + " repeats the key " + key)
			}
			file.Source.Phrases[key] = formsOf(written)
		}
		whole.Add(&file.Source)
	}
	return whole
}

func formsOf(written any) Forms {
	table, isTable := written.(map[string]any)
	if !isTable {
		return Forms{Others: written.(string)}
	}
	actor, _ := table["actor"].(string)
	target, _ := table["target"].(string)
	others, _ := table["text"].(string)
	return Forms{actor, target, others}
}

// ServerPrefix starts the keys of phrases that only a language can change, and not a realm's own wording.
// They are those that a builder could use to pose as the server or as another player.
const ServerPrefix = "server_"

// CheckPhrase reports a mistake in a phrase: a faulty template, or a placeholder that the English phrase of that key lacks.
func CheckPhrase(key string, forms Forms) error {
	parsed, err := parsePhrase(forms)
	english := builtIn[English].catalog().phrases[key]
	switch {
	case err != nil:
		return err
	case strings.HasPrefix(key, DeedPrefix):
		return checkPlaceholders(parsed.placeholders(), DeedPlaceholders)
	case english != nil:
		return checkPlaceholders(parsed.placeholders(), english.placeholders())
	}
	return nil
}

// DeedPrefix starts the keys of the phrases that tell of actions. A realm's rules may add their own.
const DeedPrefix = "deed_"

// DeedPlaceholders are the placeholders that every phrase about an action can use.
var DeedPlaceholders = []string{"how", "left", "n", "who", "whom", "with"}

// CheckTemplate reports a mistake in a template that has no key, given the placeholders that it may use.
func CheckTemplate(source string, known ...string) error {
	parsed, err := parseTemplate(source)
	if err != nil {
		return err
	}
	return checkPlaceholders(parsed.placeholders(nil), known)
}

func checkPlaceholders(used, known []string) error {
	for _, name := range used {
		switch {
		case slices.Contains(known, name):
		case len(known) == 0:
			return errors.New("it has the placeholder {" + name + "}, and this phrase takes none")
		default:
			return fmt.Errorf("it has the placeholder {%s}, and this phrase takes only {%s}", name, strings.Join(known, "}, {"))
		}
	}
	return nil
}

// Missing returns the keys of the English phrases that a source lacks, in order.
func (s *Source) Missing() (keys []string) {
	for _, key := range slices.Sorted(maps.Keys(BuiltIn(English).Phrases)) {
		if _, has := s.Phrases[key]; !has {
			keys = append(keys, key)
		}
	}
	return keys
}
