package adventure

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"catacomb/internal/content/worldfile"
	"catacomb/internal/text"
)

// A Source is a rooms file. Its companion files are found by its name.
type Source struct {
	// IsGuess marks a text file whose name does not say that it holds rooms. It may be a README,
	// so it is not an error if the file is no world.
	IsGuess bool
	// IsAlone marks a world that has its folder to itself. Such a world is named after the folder.
	IsAlone bool

	folder *worldfile.Folder
	file   string
}

var (
	roomsName     = regexp.MustCompile(`(?i)(rooms?\.(txt|dat)|adv\.dat)$`)
	companionName = regexp.MustCompile(`(?i)(objects|items|synonyms)\.(txt|dat)$`)
	textName      = regexp.MustCompile(`(?i)\.(txt|dat)$`)
)

// Sources returns the files of a listed folder that are named as rooms files, and the other text files as guesses.
func Sources(folder *worldfile.Folder) (named, guesses []Source) {
	for _, file := range folder.Files {
		switch {
		case roomsName.MatchString(file):
			named = append(named, Source{folder: folder, file: file})
		case textName.MatchString(file) && !companionName.MatchString(file):
			guesses = append(guesses, Source{folder: folder, file: file, IsGuess: true})
		}
	}
	return named, guesses
}

func onlySource(folder *worldfile.Folder) (Source, error) {
	found, guesses := Sources(folder)
	if len(found) == 0 {
		found = guesses
	}
	if len(found) == 1 {
		return found[0], nil
	}
	if len(found) == 0 {
		const fix = "give the path of the file, or name it like CaveRooms.txt; a realm needs a realm.toml"
		return Source{}, worldfile.At(folder.PathOf(""), 0, "no rooms file is here", fix)
	}
	var files []string
	for _, s := range found {
		files = append(files, s.file)
	}
	cause := "more than one file here could be the world (" + strings.Join(files, ", ") + ")"
	return Source{}, worldfile.At(folder.PathOf(""), 0, cause, "give the path of one, such as "+found[0].Path())
}

// Path returns the path of the rooms file.
func (s Source) Path() string { return s.folder.PathOf(s.file) }

// prefix returns "Cave" for CaveRooms.txt, and also for Cave.txt.
func (s Source) prefix() string {
	if at := roomsName.FindStringIndex(s.file); at != nil {
		return s.file[:at[0]]
	}
	return strings.TrimSuffix(s.file, filepath.Ext(s.file))
}

// readCompanion calls read for the first file that has the world's prefix and one of the suffixes, if there is such a file.
func (s Source) readCompanion(w *worldfile.Problems, read func(path, file string) error, suffixes ...string) error {
	var names []string
	for _, suffix := range suffixes {
		names = append(names, strings.ToLower(s.prefix())+suffix)
	}
	// Worlds in .dat files share one list of synonyms.
	if slices.Contains(suffixes, "synonyms.dat") && strings.EqualFold(filepath.Ext(s.file), ".dat") {
		names = append(names, "synonyms.dat")
	}
	for _, name := range names {
		if name, found := s.folder.Find(name); found && name != s.file {
			file, err := s.folder.Read(name, w)
			if err != nil {
				return err
			}
			return read(s.folder.PathOf(name), file)
		}
	}
	return nil
}

// nameWords splits the name of the file, or of its folder, into words.
func (s Source) nameWords() []string {
	split := func(s string) []string {
		return strings.FieldsFunc(text.Clean(s), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
	}
	if words := split(s.prefix()); len(words) > 0 && !s.IsAlone {
		return words
	}
	return split(s.folder.Name)
}

// Name returns the word that follows "play" for this world.
func (s Source) Name() string {
	return cmp.Or(strings.ToLower(strings.Join(s.nameWords(), "-")), "adventure")
}

var camelHump = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

// title returns "Haunted House" for HauntedHouse or haunted_house.
func (s Source) title() string {
	var words []string
	for _, word := range s.nameWords() {
		letters := []rune(camelHump.ReplaceAllString(word, "$1 $2"))
		letters[0] = unicode.ToTitle(letters[0])
		words = append(words, string(letters))
	}
	return cmp.Or(strings.Join(words, " "), "Adventure")
}
