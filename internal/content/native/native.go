// Package native loads and saves realms that are written as TOML. A realm is a folder with realm.toml and one file for
// each area, and may have the folders rules and languages. The shelf, the command line and package build call it.
//
// The packages beneath it each do one job. Package format declares the keys. Package decode reads a file into the
// structs of format. Package link turns those structs into content, and checks the result as a player would find it.
// Package encode writes the structs as TOML again. Package edit changes one definition at a time, for builders in the
// game.
//
// Every step of loading goes on past a mistake, and takes time and memory in proportion to the files.
package native

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io/fs"
	"maps"
	"path/filepath"
	"reflect"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/native/decode"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/native/link"
	"catacomb/internal/content/stock"
	"catacomb/internal/content/worldfile"
)

// A World is a realm that has been loaded, together with the warnings for its builder.
type World struct {
	Layout   *content.Layout
	Warnings []worldfile.Problem
}

// Load reads the realm in a folder, given the folder or a TOML file in it. An
// error joins every worldfile.Problem that was found.
func Load(path string) (*World, error) {
	dir := folderOf(path)
	return load(folder{worldfile.Dir(dir), dir, new(decode.Report)}, NameOf(dir))
}

// LoadFS reads the realm at the root of fsys, and gives it a name.
func LoadFS(fsys fs.FS, name string) (*World, error) {
	return load(folder{fsys, "", new(decode.Report)}, name)
}

// LoadWithAllWarnings is like LoadFS, but keeps every warning, however many there are.
func LoadWithAllWarnings(fsys fs.FS, name string) (*World, error) {
	return load(folder{fsys, "", &decode.Report{Warnings: worldfile.Problems{KeepsAll: true}}}, name)
}

// NameOf returns the name by which the realm in a folder is played.
func NameOf(dir string) string {
	// The absolute path is needed only so that the folder "." has a name.
	whole, _ := filepath.Abs(dir)
	return cmp.Or(worldfile.Slug(filepath.Base(whole)), "realm")
}

func load(in folder, name string) (*World, error) {
	files := in.listFiles()
	if files == nil {
		return nil, in.report.Err()
	}
	digest := sha256.New()
	fmt.Fprintln(digest, name)

	var realm format.RealmFile
	in.read(files[format.RealmID], 0, &realm, digest)
	in.readRules(&realm, digest)
	languageFile := in.readLanguage(realm.LanguageCode.Word, digest)
	ids := link.NewIndex(in.report)
	for _, id := range slices.Sorted(maps.Keys(files)) {
		if id == format.RealmID {
			continue
		}
		area := &link.Area{ID: id, File: in.at(files[id])}
		fmt.Fprintln(digest, id)
		area.IsComplete = in.read(files[id], 0, &area.AreaFile, digest)
		isWithinLimits := ids.Add(area)
		if !isWithinLimits || in.report.IsFull() {
			return nil, in.report.Err()
		}
	}

	linked := link.Link(ids, link.Settings{RealmFile: &realm, File: in.at(files[format.RealmID]), LanguageFile: languageFile})
	if !in.report.IsPartial && linked.Start >= 0 {
		linked.Check()
	}
	if err := in.report.Err(); err != nil {
		return nil, err
	}
	catalog, err := stock.ForRealm(linked.Rules, linked.Monsters, linked.Items)
	if err != nil {
		return nil, worldfile.At(in.at("").Path, 0, err.Error(), "correct it")
	}
	// A layout's first room is the one in which heroes start.
	moveToFront(linked.Rooms, linked.Start)
	layout := &content.Layout{
		Name:   name,
		Title:  cmp.Or(string(realm.Title), format.TitleOf(name)),
		Digest: hex.EncodeToString(digest.Sum(nil)[:16]),
		Rooms:  linked.Rooms,
		Realm: &content.Realm{
			Welcome: string(realm.Welcome), Credits: string(realm.Credits), Licence: string(realm.Licence),
			Kit: linked.Kit, Catalog: catalog, Areas: linked.Areas, Shops: linked.Shops, Quests: linked.Quests,
			Script: string(realm.Script), Program: linked.Program, Triggers: linked.Triggers, Topics: linked.Topics, Answers: linked.Answers,
			WrittenRules: &writtenRules{realm.Base, realm.LanguageCode, realm.Rules, languageFile},
		},
	}
	for _, page := range realm.Manual {
		layout.Realm.Manual = append(layout.Realm.Manual, content.NewManualPage(page.Key, string(page.Value)))
	}
	layout.Index().IndexTriggers()
	return &World{layout, in.report.Warnings.Sorted()}, nil
}

// moveToFront makes one room the first, and keeps the order of the others.
func moveToFront(rooms []content.Room, i int) {
	room := rooms[i]
	copy(rooms[1:], rooms[:i])
	rooms[0] = room
}

// read decodes a file, adds its text to the digest, and reports whether all of it could be parsed. It adds shift to
// the number of each line.
func (f folder) read(name string, shift int, into any, digest hash.Hash) (isComplete bool) {
	file := f.at(name)
	source, err := worldfile.Read(f.fsys, name, file.Path, &f.report.Warnings)
	if problem, failed := errors.AsType[worldfile.Problem](err); failed {
		file.OnLine(problem.Line).FailUnread(problem.Cause, problem.Fix)
		return false
	}
	fmt.Fprintf(digest, "%d\n%s", len(source), source)
	root, isComplete := decode.Parse(file, source)
	root.Shift(shift)
	decode.Record(file, root, reflect.ValueOf(into).Elem())
	return isComplete
}
