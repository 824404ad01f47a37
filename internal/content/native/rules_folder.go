package native

import (
	"cmp"
	"fmt"
	"hash"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"catacomb/internal/content/native/format"
	"catacomb/internal/content/native/rules"
	"catacomb/internal/content/wording"
	"catacomb/internal/content/worldfile"
)

// These are the folders within a realm's folder.
const (
	RulesFolder     = "rules"
	LanguagesFolder = "languages"
)

// maxRuleFiles is the most files that the folder rules may have.
const maxRuleFiles = 100

// writtenRules is what content.Realm keeps of a realm's rules, so that they can be written out again.
type writtenRules struct {
	base, language format.Choice
	rules          format.Rules
	languageFile   *format.Language
}

// listSubfolder returns the paths of the TOML files in a folder within the realm's, by their ids. The folder need not exist.
func (f folder) listSubfolder(name string) map[string]string {
	// The realm's own folder has been listed before, and any error reported.
	siblings, _ := fs.ReadDir(f.fsys, ".")
	i := slices.IndexFunc(siblings, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), name) && !e.Type().IsRegular() })
	if i < 0 {
		return nil
	}
	name = siblings[i].Name()
	entries, err := fs.ReadDir(f.fsys, name)
	if err != nil {
		f.report.Errors.Add(worldfile.Unreadable(f.at(name).Path, err))
		return nil
	}
	within := folder{path: f.at(name).Path, report: f.report}
	files := within.tomlFiles(entries)
	within.dropCopies(files)
	for id, file := range files {
		files[id] = path.Join(name, file)
	}
	return files
}

// readRules joins the files of the folder rules, in the order of their names, and lays the rules of realm.toml over them.
func (f folder) readRules(realm *format.RealmFile, digest hash.Hash) {
	files := f.listSubfolder(RulesFolder)
	if len(files) > maxRuleFiles || f.totalSize(files) > worldfile.MaxSize {
		cause := fmt.Sprintf("there are over %d files, or over %d MiB", maxRuleFiles, worldfile.MaxSize>>20)
		f.at(RulesFolder).FailUnread(cause, "take some out")
		return
	}
	if len(files) == 0 {
		return
	}
	var all format.Rules
	for _, id := range slices.Sorted(maps.Keys(files)) {
		var one format.Rules
		fmt.Fprintln(digest, RulesFolder+"/"+id)
		f.read(files[id], f.at(files[id]).Include(), &one, digest)
		rules.Merge(&all, &one)
	}
	rules.Merge(&all, &realm.Rules)
	realm.Rules = all
}

// readLanguage returns the realm's file for a language, or nil if it has none.
func (f folder) readLanguage(code string, digest hash.Hash) *format.Language {
	name := f.listSubfolder(LanguagesFolder)[cmp.Or(code, wording.English)]
	if name == "" {
		return nil
	}
	language := new(format.Language)
	fmt.Fprintln(digest, LanguagesFolder)
	f.read(name, f.at(name).Include(), language, digest)
	return language
}
