package shelf

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"catacomb/internal/content/classic"
	"catacomb/internal/content/native"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/text"
)

// A source is a rooms file, and through its name the files that go with it.
type source struct {
	folder *folder
	file   string
	// A guess is a text file whose name does not say what it is. It may as well
	// be a README, so failing to load is no fault in it.
	guess bool
	// alone is set if the world has its folder to itself, and takes its name.
	alone bool
	// realm is set if another package reads it: an area file, or else the whole folder.
	realm bool
}

var (
	roomsName     = regexp.MustCompile(`(?i)(rooms?\.(txt|dat)|adv\.dat)$`)
	companionName = regexp.MustCompile(`(?i)(objects|items|synonyms)\.(txt|dat)$`)
	textName      = regexp.MustCompile(`(?i)\.(txt|dat)$`)
)

// sources returns the files that are named as rooms files, and the guesses.
func (f *folder) sources() (named, guesses []source) {
	for _, file := range f.files {
		switch {
		case roomsName.MatchString(file):
			named = append(named, source{folder: f, file: file})
		case textName.MatchString(file) && !companionName.MatchString(file):
			guesses = append(guesses, source{folder: f, file: file, guess: true})
		}
	}
	return named, guesses
}

func (f *folder) onlySource() (source, error) {
	found, guesses := f.sources()
	if len(found) == 0 {
		found = guesses
	}
	if len(found) == 1 {
		return found[0], nil
	}
	if len(found) == 0 {
		return source{}, worldfile.At(f.pathOf(""), 0, "no rooms file is here", "give the path of the file, or name it like CaveRooms.txt; a realm needs a realm.toml")
	}
	var files []string
	for _, s := range found {
		files = append(files, s.file)
	}
	cause := "more than one file here could be the world (" + strings.Join(files, ", ") + ")"
	return source{}, worldfile.At(f.pathOf(""), 0, cause, "give the path of one, such as "+found[0].path())
}

func (s source) path() string { return s.folder.pathOf(s.file) }

func (s source) realmPath() string {
	if s.alone {
		return s.folder.pathOf("")
	}
	return s.path()
}

// prefix is the X of XRooms.txt, or of X.txt.
func (s source) prefix() string {
	if at := roomsName.FindStringIndex(s.file); at != nil {
		return s.file[:at[0]]
	}
	return strings.TrimSuffix(s.file, filepath.Ext(s.file))
}

// readCompanion passes read the first file that has the world's prefix and one
// of the suffixes, if there is one.
func (s source) readCompanion(w *worldfile.Problems, read func(path, file string) error, suffixes ...string) error {
	var names []string
	for _, suffix := range suffixes {
		names = append(names, strings.ToLower(s.prefix())+suffix)
	}
	// Worlds in .dat files share one list of synonyms.
	if slices.Contains(suffixes, "synonyms.dat") && strings.EqualFold(filepath.Ext(s.file), ".dat") {
		names = append(names, "synonyms.dat")
	}
	for _, name := range names {
		if name, found := s.folder.spelling[name]; found && name != s.file {
			file, err := s.folder.read(name, w)
			if err != nil {
				return err
			}
			return read(s.folder.pathOf(name), file)
		}
	}
	return nil
}

// words are what the world is called.
func (s source) words() []string {
	split := func(s string) []string {
		return strings.FieldsFunc(text.Clean(s), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
	}
	if words := split(s.prefix()); len(words) > 0 && !s.alone {
		return words
	}
	return split(s.folder.name)
}

func (s source) name() string {
	switch {
	case s.realm && s.alone:
		return native.NameOf(s.folder.path)
	case s.realm:
		return classic.NameOf(s.path())
	}
	return cmp.Or(strings.ToLower(strings.Join(s.words(), "-")), "adventure")
}

var camelHump = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

// title makes "Haunted House" of HauntedHouse or haunted_house.
func (s source) title() string {
	var words []string
	for _, word := range s.words() {
		letters := []rune(camelHump.ReplaceAllString(word, "$1 $2"))
		letters[0] = unicode.ToTitle(letters[0])
		words = append(words, string(letters))
	}
	return cmp.Or(strings.Join(words, " "), "Adventure")
}
