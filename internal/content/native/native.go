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
	return load(folder{worldfile.Dir(dir), dir, new(Report)}, NameOf(dir))
}

// LoadFS reads the realm at the root of fsys, and gives it a name.
func LoadFS(fsys fs.FS, name string) (*World, error) {
	return load(folder{fsys, "", new(Report)}, name)
}

// NameOf returns the name by which the realm in a folder is played.
func NameOf(dir string) string {
	whole, _ := filepath.Abs(dir) // only so that "." has a name
	return cmp.Or(worldfile.Slug(filepath.Base(whole)), "realm")
}

// RealmID is what realm.toml would be called if it were an area.
const RealmID = "realm"

func load(in folder, name string) (*World, error) {
	files := in.listFiles()
	if files == nil {
		return nil, in.report.Err()
	}
	digest := sha256.New()
	fmt.Fprintln(digest, name)

	var realm RealmFile
	in.read(files[RealmID], &realm, digest)
	ids := NewIndex(in.report)
	for _, id := range slices.Sorted(maps.Keys(files)) {
		if id == RealmID {
			continue
		}
		a := &Area{Id: id, File: in.at(files[id])}
		fmt.Fprintln(digest, id)
		a.IsComplete = in.read(files[id], &a.AreaFile, digest)
		if !ids.Add(a) || in.report.IsFull() {
			return nil, in.report.Err()
		}
	}

	d := Link(ids, &realm, in.at(files[RealmID]))
	if !in.report.IsPartial && d.Start >= 0 {
		d.Check()
	}
	if err := in.report.Err(); err != nil {
		return nil, err
	}
	catalog, err := stock.ForRealm(d.Monsters, d.Items)
	if err != nil {
		return nil, worldfile.At(in.at("").Path, 0, err.Error(), "correct it")
	}
	start := d.Rooms[d.Start]
	copy(d.Rooms[1:], d.Rooms[:d.Start])
	d.Rooms[0] = start
	layout := &content.Layout{
		Name: name, Title: cmp.Or(string(realm.Title), TitleOf(name)), Digest: hex.EncodeToString(digest.Sum(nil)[:16]), Rooms: d.Rooms,
		Realm: &content.Realm{
			Welcome: string(realm.Welcome), Credits: string(realm.Credits), Licence: string(realm.Licence),
			Kit: d.Kit, Catalog: catalog, Areas: d.Areas, Shops: d.Shops, Quests: d.Quests,
		},
	}
	return &World{layout.Index(), in.report.Warnings.Sorted()}, nil
}

// read decodes a file, adds its text to the digest, and reports whether all of it could be parsed.
func (f folder) read(name string, into any, digest hash.Hash) (whole bool) {
	file := f.at(name)
	source, err := worldfile.Read(f.fsys, name, file.Path, &f.report.Warnings)
	if problem, failed := errors.AsType[worldfile.Problem](err); failed {
		file.OnLine(problem.Line).FailUnread(problem.Cause, problem.Fix)
		return false
	}
	fmt.Fprintf(digest, "%d\n%s", len(source), source)
	root, whole := Parse(file, source)
	(&decoder{file: file}).record(root, reflect.ValueOf(into).Elem())
	return whole
}
