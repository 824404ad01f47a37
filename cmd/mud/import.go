package main

import (
	"fmt"
	"os"

	"catacomb/internal/content/classic"
	"catacomb/internal/content/native"
	"catacomb/internal/content/shelf"
)

type importCommand struct {
	Path string `arg:"" help:"A DikuMUD, CircleMUD, tbaMUD, Merc, Envy or ROM world: its folder, its server's tree, or one .are file."`
	Dir  string `arg:"" help:"The folder to make. Its name is the realm's."`
}

func (*importCommand) Help() string {
	return "A classic world can be played as it is. Import one to edit it as a realm. Nothing is ever overwritten.\n\n" +
		"Example: mud import tbamud worlds/tba"
}

func (c *importCommand) Run() error {
	if _, err := os.Stat(c.Path); err == nil && !classic.IsWorld(c.Path) {
		return fmt.Errorf("%s is no classic world; give the folder that has wld or area.lst, or an .are file", c.Path)
	}
	// The folder must be empty, because any other file in it would become part of the realm, or keep the realm from
	// loading.
	if entries, _ := os.ReadDir(c.Dir); len(entries) > 0 {
		return fmt.Errorf("%s is not empty, so nothing was written; give the path of a new folder", c.Dir)
	}
	world, err := shelf.Load(c.Path)
	if err != nil {
		return err
	}
	if err := native.Save(c.Dir, native.SourceOf(world.Layout).Files()); err != nil {
		return err
	}
	report := newCheckReport(world, false)
	_, err = fmt.Printf("%s: %s\nWrote them to %s, under the same licence as the world.\n", world.Layout.Title, report, c.Dir)
	return err
}
