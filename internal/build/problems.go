package build

import (
	"errors"
	"hash/maphash"
	"path/filepath"
	"regexp"
	"sort"
	"strings"
	"testing/fstest"

	"catacomb/internal/content/native"
	"catacomb/internal/content/native/edit"
	"catacomb/internal/content/worldfile"
)

// realmFiles has the text of each of a realm's files, by its name.
type realmFiles map[string]string

func filesOf(parts []edit.Part) realmFiles {
	files := make(realmFiles)
	for _, file := range edit.FilesOf(parts) {
		files[file.Name] = string(file.Data)
	}
	return files
}

// load keeps every warning, since a new one may come after a thousand old ones.
func (files realmFiles) load(name string) (*native.World, error) {
	folder := make(fstest.MapFS)
	for file, body := range files {
		folder[file] = &fstest.MapFile{Data: []byte(body)}
	}
	return native.LoadWithAllWarnings(folder, name)
}

// errorsOf returns the problems that a failed load has joined into one error, except for the warnings.
func errorsOf(err error) (problems []worldfile.Problem) {
	all := []error{err}
	if joined, isMany := err.(interface{ Unwrap() []error }); isMany {
		all = joined.Unwrap()
	}
	for _, one := range all {
		if problem, _ := errors.AsType[worldfile.Problem](one); !strings.HasPrefix(problem.Cause, "warning: ") {
			problems = append(problems, problem)
		}
	}
	return problems
}

// A locator finds the definition that a problem is in, since a builder in the game sees no file.
type locator struct {
	files realmFiles
	// starts lists the definitions of each file that has been asked about, in order.
	starts map[string][]definitionStart
}

type definitionStart struct {
	line int
	key  native.Key
}

func newLocator(files realmFiles) locator { return locator{files, make(map[string][]definitionStart)} }

func (l locator) keyOf(p worldfile.Problem) native.Key {
	if l.starts[p.File] == nil {
		l.starts[p.File] = definitionStarts(p.File, l.files[p.File])
	}
	starts := l.starts[p.File]
	next := sort.Search(len(starts), func(i int) bool { return starts[i].line > p.Line })
	return starts[next-1].key
}

func (l locator) explain(p worldfile.Problem) string {
	return DescribeProblem(l.keyOf(p), edit.Problem{Cause: p.Cause, Fix: p.Fix})
}

var header = regexp.MustCompile(`^\[(room|monster|item|shop|quest|trigger|value|effect|action|skill|calling)\."?([^".]+)"?\]$`)

// definitionStarts lists a file's definitions. The first is that of the file itself, on line 0.
func definitionStarts(file, body string) []definitionStart {
	key := keyOfFile(file)
	starts := []definitionStart{{0, key}}
	number := 0
	for line := range strings.SplitSeq(body, "\n") {
		number++
		if !strings.HasPrefix(line, "[") {
			continue
		}
		if found := header.FindStringSubmatch(line); found != nil {
			starts = append(starts, definitionStart{number, native.Key{Kind: native.Kind(found[1]), Area: key.Area, Name: found[2]}})
		}
	}
	return starts
}

func keyOfFile(file string) native.Key {
	stem := strings.TrimSuffix(filepath.ToSlash(file), ".toml")
	if code, isLanguage := strings.CutPrefix(stem, native.LanguagesFolder+"/"); isLanguage {
		return native.Key{Kind: native.LanguageKind, Name: code}
	}
	if file == native.RealmFileName {
		return native.TheRealm
	}
	return areaKey(stem)
}

// A warningSet counts the warnings of one version of a realm, by their fingerprints.
type warningSet map[uint64]int

func warningSetOf(files realmFiles, warnings []worldfile.Problem) warningSet {
	set := make(warningSet)
	where := newLocator(files)
	for _, warning := range warnings {
		set[fingerprint(where.keyOf(warning), warning)]++
	}
	return set
}

var (
	fingerprintSeed = maphash.MakeSeed()
	lineNumber      = regexp.MustCompile(`\.toml:\d+|^line \d+`)
)

// fingerprint identifies a warning from one version of a realm to the next, in which it may be on another line.
func fingerprint(key native.Key, warning worldfile.Problem) uint64 {
	return maphash.String(fingerprintSeed, key.String()+"\n"+lineNumber.ReplaceAllString(warning.Cause, ""))
}
