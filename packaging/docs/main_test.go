package main

import (
	"io/fs"
	"os"
	"path"
	"testing"
)

func TestEveryLinkInAReleaseLeadsToAFileInIt(t *testing.T) {
	folder := t.TempDir()
	if err := gather(os.DirFS("../.."), folder); err != nil {
		t.Fatal(err)
	}
	release := os.DirFS(folder)
	links := 0
	err := fs.WalkDir(release, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".md" {
			return err
		}
		page, err := fs.ReadFile(release, name)
		for _, link := range relativeLink.FindAllSubmatch(page, -1) {
			links++
			if _, err := fs.Stat(release, path.Join(path.Dir(name), string(link[2]))); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
		return err
	})
	if err != nil || links < 100 {
		t.Errorf("%d links were followed: %v", links, err)
	}
}
