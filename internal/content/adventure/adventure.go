// Package adventure reads worlds that are written in the Adventure rooms format. The shelf is its only caller.
//
// A Source is a rooms file and its companion files. A parser splits them into lines, reads the lines in one of
// three dialects, and links the rooms into a content.Layout. Every stage takes time and memory in proportion to the files.
package adventure

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"catacomb/internal/content"
	"catacomb/internal/content/worldfile"
)

// A World is a loaded adventure.
type World struct {
	Layout *content.Layout
	// Exits counts the exits as they were written. It includes those that lead to no room, and leaves out those to -1.
	Exits    int
	Warnings []worldfile.Problem
}

// Load reads a rooms file of any name, or the only adventure in a folder.
// Its error is a worldfile.Problem, or several of them joined.
func Load(path string) (*World, error) {
	info, err := os.Stat(path)
	if err != nil {
		problem := worldfile.Unreadable(path, err)
		if errors.Is(err, fs.ErrNotExist) {
			problem.Fix = "give the path of a rooms file or its folder"
		}
		return nil, problem
	}
	if info.IsDir() {
		return loadOnlySource(worldfile.FolderAt(path))
	}
	dir, file := filepath.Split(path)
	folder := worldfile.FolderAt(dir)
	// If the folder cannot be listed, the file is read without any companions.
	_ = folder.List()
	return Source{folder: folder, file: file}.Load()
}

// LoadFS reads the only adventure at the root of a file system.
func LoadFS(fsys fs.FS) (*World, error) { return loadOnlySource(worldfile.FolderOf(fsys)) }

func loadOnlySource(folder *worldfile.Folder) (*World, error) {
	if err := folder.List(); err != nil {
		return nil, err
	}
	source, err := onlySource(folder)
	if err != nil {
		return nil, err
	}
	return source.Load()
}

// Load reads the rooms file and its companions.
func (s Source) Load() (*World, error) {
	p := newParser(s.Path())
	file, err := s.folder.Read(s.file, &p.warnings)
	if err != nil {
		return nil, err
	}
	if err := p.readRooms(splitLines(file)); err != nil {
		return nil, err
	}
	p.layout.Name = s.Name()
	p.layout.Title = s.title()

	// The order matters: an exit's key must be a known object, and a victory is checked against the linked exits.
	if err := s.readCompanion(&p.warnings, p.readObjects, "objects.txt", "items.txt"); err != nil {
		return nil, err
	}
	p.link()
	if err := s.readCompanion(&p.warnings, p.readSynonyms, "synonyms.txt", "synonyms.dat"); err != nil {
		return nil, err
	}
	if err := s.readCompanion(&p.warnings, p.readWorldTOML, "world.toml"); err != nil {
		return nil, err
	}
	p.warnOfWords()
	p.warnOfUnreachableRooms()
	p.warnOfForcedCycles()

	layout := p.layout.Index()
	layout.Digest = digest(layout)
	return &World{Layout: layout, Exits: p.exits, Warnings: p.warnings.Sorted()}, nil
}

// digest hashes a layout's JSON, so that a field which is added to Layout cannot be forgotten here.
func digest(layout *content.Layout) string {
	hash := sha256.New()
	// A layout is plain data, and writing to a hash never fails.
	_ = json.NewEncoder(hash).Encode(layout)
	return hex.EncodeToString(hash.Sum(nil)[:16])
}
