package admin

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"catacomb/internal/build"
	"catacomb/internal/content/native"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

var anAdmin = build.Builder{Name: "an admin", IsAdmin: true}

// unsaid makes a builder's sentence into an error like the others here.
func unsaid(err error) error {
	if refusal, isRefused := errors.AsType[build.Refusal](err); isRefused {
		return errors.New(strings.TrimSuffix(string(refusal), "."))
	}
	return err
}

type builderCommand struct {
	named
	Revoke bool `help:"Stop them from starting realms. They keep those that they have."`
}

func (builderCommand) Help() string { return "Example: mud admin builder Ann" }

func (c *builderCommand) Run(in *invocation) error {
	hero, err := c.lasting(in)
	if err == nil {
		err = in.Store.Drafts().SetBuilder(in.ctx, hero.ID, !c.Revoke)
	}
	switch {
	case err != nil:
	case c.Revoke:
		in.printf("%s is no longer a builder.", hero.Name)
	default:
		news := wire.ForActor(wire.Notice{Words: "An admin has made you a builder. Type help build to begin."})
		_, _ = in.World.Ask(in.ctx, wire.Query{Op: wire.Tell, Name: hero.Name, Message: news}) // if they are online
		in.printf("%s is now a builder.", hero.Name)
	}
	return err
}

type draftsCommand struct{}

func (draftsCommand) onlyReads() {}

func (draftsCommand) Run(in *invocation) error {
	drafts, err := in.Store.Drafts().All(in.ctx)
	if err != nil {
		return err
	} else if len(drafts) == 0 {
		in.printf("No realm has been built in the game.")
		return nil
	}
	rows := [][]string{{"REALM", "OWNER", "STATE"}}
	for _, d := range drafts {
		members, err := in.Store.Drafts().Members(in.ctx, d.ID)
		if err != nil {
			return err
		}
		owner := ""
		for _, m := range members {
			if m.ID == d.Owner {
				owner = m.Name
			}
		}
		rows = append(rows, []string{d.Name, cmp.Or(owner, "(deleted)"), build.Progress(d)})
	}
	in.printf("%s", text.Table(rows))
	return nil
}

// aRealm is the argument of a command about one.
type aRealm struct {
	Realm string `arg:"" help:"The realm's name."`
}

func (r aRealm) name() string { return strings.ToLower(r.Realm) }

type approveCommand struct {
	aRealm
	Revision int `arg:"" optional:"" help:"The one that you have looked at. If another has been submitted since, nothing is published."`
}

func (approveCommand) Help() string {
	return "An admin can walk through any draft with build NAME, and export --submitted writes what waits.\n\nExample: mud admin approve millbrook"
}

func (c *approveCommand) Run(in *invocation) error {
	revision, err := in.Workshop.Approve(in.ctx, c.name(), c.Revision)
	if err == nil {
		in.printf("Published revision %d of %s.", revision, c.name())
	}
	return unsaid(err)
}

type declineCommand struct {
	aRealm
	Reason []string `arg:"" optional:"" help:"For its builders, who get it in a letter."`
}

func (c *declineCommand) Run(in *invocation) error {
	err := in.Workshop.Decline(in.ctx, c.name(), strings.Join(c.Reason, " "))
	if err == nil {
		in.printf("Declined. Players keep any revision that they had.")
	}
	return unsaid(err)
}

type withdrawCommand struct{ aRealm }

func (c *withdrawCommand) Run(in *invocation) error {
	err := in.Workshop.Withdraw(in.ctx, anAdmin, c.name())
	if err == nil {
		in.printf("Withdrew %s. Its draft and characters are kept.", c.name())
	}
	return unsaid(err)
}

type deleteRealmCommand struct {
	aRealm
	Yes bool `help:"Be sure. It cannot be undone."`
}

func (c *deleteRealmCommand) Run(in *invocation) error {
	err := in.Workshop.MayDelete(in.ctx, anAdmin, c.name())
	if err == nil && !c.Yes {
		return fmt.Errorf("that erases %s for good, with its history and everyone's characters; add --yes to be sure", c.name())
	} else if err == nil {
		err = in.Workshop.Delete(in.ctx, anAdmin, c.name())
	}
	if err == nil {
		in.printf("Deleted %s.", c.name())
	}
	return unsaid(err)
}

type exportCommand struct {
	aRealm
	Dir       string `arg:"" help:"A new folder, on the server's machine."`
	Published bool   `xor:"stage" help:"Write what players have, and not the draft."`
	Submitted bool   `xor:"stage" help:"Write what waits for approval."`
}

func (exportCommand) Help() string { return "Example: mud admin export millbrook millbrook-files" }

func (c *exportCommand) Run(in *invocation) error {
	dir := c.Dir
	stage := build.Latest
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(in.caller.Dir, dir)
	}
	if c.Published {
		stage = build.Published
	} else if c.Submitted {
		stage = build.Submitted
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 0 { // any other file there would join the realm
		return fmt.Errorf("%s is not empty, so nothing was written; give the path of a new folder", dir)
	} else if folder := privateTmpOver(dir); folder != "" {
		return fmt.Errorf("nothing was written: the server's %s is its own, and is erased when it stops (systemd's PrivateTmp); choose another folder", folder)
	}
	files, err := in.Workshop.Files(in.ctx, anAdmin, c.name(), stage)
	if err == nil {
		err = native.Save(dir, files)
	}
	if err == nil {
		in.printf("Wrote %s to %s.", c.name(), dir)
	}
	return unsaid(err)
}
