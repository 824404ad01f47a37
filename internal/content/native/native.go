// Package native reads realms written as TOML: a folder with realm.toml and one file an area.
//
// Each file is parsed into a tree that knows its lines, and decoded into the
// types of format.go. Those are linked into a content.Layout, which is then
// checked as a player would find it. Every step goes on past a mistake, and
// takes time and memory in proportion to the files.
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
	"catacomb/internal/content/stock"
	"catacomb/internal/content/worldfile"
)

// A World is a realm, and what its builder would want to know about it.
type World struct {
	Layout   *content.Layout
	Warnings []worldfile.Problem
}

// Load reads the realm in a folder, given the folder or a TOML file in it. An
// error joins every worldfile.Problem that was found.
func Load(path string) (*World, error) {
	dir := folderOf(path)
	return load(folder{worldfile.Dir(dir), dir, new(report)}, NameOf(dir))
}

// LoadFS reads the realm at the root of fsys, and gives it a name.
func LoadFS(fsys fs.FS, name string) (*World, error) {
	return load(folder{fsys, "", new(report)}, name)
}

// NameOf returns the name by which the realm in a folder is played.
func NameOf(dir string) string {
	whole, _ := filepath.Abs(dir) // only so that "." has a name
	return cmp.Or(worldfile.Slug(filepath.Base(whole)), "realm")
}

// realmID is what realm.toml would be called if it were an area.
const realmID = "realm"

func load(in folder, name string) (*World, error) {
	files := in.list()
	if files == nil {
		return nil, in.report.err()
	}
	digest := sha256.New()
	fmt.Fprintln(digest, name)

	var realm RealmFile
	in.read(files[realmID], &realm, digest)
	ids := newDirectory(in.report)
	for _, id := range slices.Sorted(maps.Keys(files)) {
		if id == realmID {
			continue
		}
		a := &area{id: id, file: in.at(files[id])}
		fmt.Fprintln(digest, id)
		a.whole = in.read(files[id], &a.AreaFile, digest)
		if !ids.add(a) || in.report.full() {
			return nil, in.report.err()
		}
	}

	d := link(ids, &realm, in.at(files[realmID]))
	if !in.report.partial && d.start >= 0 {
		d.check()
	}
	if err := in.report.err(); err != nil {
		return nil, err
	}
	catalog, err := stock.ForRealm(d.creatures, d.items)
	if err != nil {
		return nil, worldfile.At(in.at("").path, 0, err.Error(), "correct it")
	}
	start := d.rooms[d.start]
	copy(d.rooms[1:], d.rooms[:d.start])
	d.rooms[0] = start
	layout := &content.Layout{
		Name: name, Title: cmp.Or(string(realm.Title), titleOf(name)), Digest: hex.EncodeToString(digest.Sum(nil)[:16]), Rooms: d.rooms,
		Realm: &content.Realm{
			Welcome: string(realm.Welcome), Credits: string(realm.Credits), Licence: string(realm.Licence),
			Kit: d.kit, Catalog: catalog, Areas: d.areas, Shops: d.shops, Quests: d.quests,
		},
	}
	return &World{layout.Index(), in.report.warnings.Sorted()}, nil
}

// read decodes a file, adds its text to the digest, and reports whether all of it could be parsed.
func (f folder) read(name string, into any, digest hash.Hash) (whole bool) {
	file := f.at(name)
	source, err := worldfile.Read(f.fsys, name, file.path, &f.report.warnings)
	if problem, failed := errors.AsType[worldfile.Problem](err); failed {
		file.on(problem.Line).abandon(problem.Cause, problem.Fix)
		return false
	}
	fmt.Fprintf(digest, "%d\n%s", len(source), source)
	root, whole := parse(file, source)
	(&decoder{file: file}).record(root, reflect.ValueOf(into).Elem())
	return whole
}
