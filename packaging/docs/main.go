// Command docs gathers the documentation for a release into one folder. The source code is not shipped, so a link to it becomes plain text.
package main

import (
	"io/fs"
	"log"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// shipped lists the files and folders of the repository that a release has, under the same names.
var shipped = []string{
	"README.md", "CHANGELOG.md", "LICENSE", "docs", "examples", "clients", "packaging/catacomb.toml",
	"internal/content/builtin", "internal/content/native/rules/builtin",
}

var relativeLink = regexp.MustCompile(`\[([^\]]*)\]\(([^):#]+)(#[^)]*)?\)`)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: docs FOLDER, from the top of the repository")
	}
	if err := gather(os.DirFS("."), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

// gather overwrites the files that it has, and removes nothing.
func gather(repository fs.FS, folder string) error {
	for _, top := range shipped {
		err := fs.WalkDir(repository, top, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || !isShipped(name) {
				return err
			}
			return copyFile(repository, name, filepath.Join(folder, filepath.FromSlash(name)))
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func isShipped(name string) bool {
	isWithin := func(top string) bool { return strings.HasPrefix(name+"/", top+"/") }
	return path.Ext(name) != ".go" && slices.ContainsFunc(shipped, isWithin)
}

func copyFile(repository fs.FS, name, to string) error {
	data, err := fs.ReadFile(repository, name)
	if err != nil {
		return err
	}
	if path.Ext(name) == ".md" {
		data = withoutDeadLinks(data, path.Dir(name))
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil { //nolint:gosec // Documentation is for every user to read.
		return err
	}
	return os.WriteFile(to, data, 0o644) //nolint:gosec // Documentation is for every user to read.
}

func withoutDeadLinks(page []byte, dir string) []byte {
	return relativeLink.ReplaceAllFunc(page, func(link []byte) []byte {
		parts := relativeLink.FindSubmatch(link)
		if isShipped(path.Join(dir, string(parts[2]))) {
			return link
		}
		return parts[1]
	})
}
