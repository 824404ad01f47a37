package admin

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"catacomb/internal/build"
	"catacomb/internal/content/native"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

var adminBuilder = build.Builder{Name: "an admin", IsAdmin: true}

// asAdminError removes the full stop from a build.Refusal, because the errors of admin commands have none.
func asAdminError(err error) error {
	if refusal, isRefused := errors.AsType[build.Refusal](err); isRefused {
		return errors.New(strings.TrimSuffix(string(refusal), "."))
	}
	return err
}

type builderCommand struct {
	heroArg
	Revoke bool `help:"Stop them from starting realms. They keep those that they have."`
}

func (builderCommand) Help() string { return "Example: mud admin builder Ann" }

func (c *builderCommand) Run(in *invocation) error {
	hero, err := c.registeredHero(in)
	if err != nil {
		return err
	}
	if err := in.Store.Drafts().SetBuilder(in.ctx, hero.ID, !c.Revoke); err != nil {
		return err
	}
	if c.Revoke {
		in.printf("%s is no longer a builder.", hero.Name)
		return nil
	}
	notice := wire.ForActor(wire.Notice{Words: "An admin has made you a builder. Type help build to begin."})
	_, _ = in.World.Ask(in.ctx, wire.Query{Op: wire.Tell, Name: hero.Name, Message: notice}) // The hero may be offline.
	in.printf("%s is now a builder.", hero.Name)
	return nil
}

type draftsCommand struct{}

func (draftsCommand) Run(in *invocation) error {
	drafts, err := in.Store.Drafts().All(in.ctx)
	if err != nil {
		return err
	}
	if len(drafts) == 0 {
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
		state := build.Progress(d)
		if d.IsAdopted() {
			state += "; adopted"
		}
		rows = append(rows, []string{d.Name, cmp.Or(owner, "(deleted)"), state})
	}
	in.printf("%s", text.Table(rows))
	return nil
}

// realmArg names the realm that a command is about.
type realmArg struct {
	Realm string `arg:"" help:"The realm's name."`
}

func (r realmArg) name() string { return strings.ToLower(r.Realm) }

type approveCommand struct {
	realmArg
	Revision int `arg:"" optional:"" help:"The one that you have looked at. If another has been submitted since, nothing is published."`
}

func (approveCommand) Help() string {
	return "An admin can walk through any draft with build NAME, and export --submitted writes what waits.\n\n" +
		"Example: mud admin approve millbrook"
}

func (c *approveCommand) Run(in *invocation) error {
	revision, err := in.BuildService.Approve(in.ctx, c.name(), c.Revision)
	if err != nil {
		return asAdminError(err)
	}
	in.printf("Published revision %d of %s.", revision, c.name())
	return nil
}

type declineCommand struct {
	realmArg
	Reason []string `arg:"" optional:"" help:"For its builders, who get it in a letter."`
}

func (c *declineCommand) Run(in *invocation) error {
	if err := in.BuildService.Decline(in.ctx, c.name(), strings.Join(c.Reason, " ")); err != nil {
		return asAdminError(err)
	}
	in.printf("Declined. Players keep any revision that they had.")
	return nil
}

type withdrawCommand struct{ realmArg }

func (c *withdrawCommand) Run(in *invocation) error {
	if err := in.BuildService.Withdraw(in.ctx, adminBuilder, c.name()); err != nil {
		return asAdminError(err)
	}
	in.printf("Withdrew %s. Its draft and characters are kept.", c.name())
	if slices.Contains(in.Worlds.Superseded(), c.name()) {
		in.printf("It was adopted, so the folder's version is not offered in its place.")
	}
	return nil
}

type deleteRealmCommand struct {
	realmArg
	Yes bool `help:"Be sure. It cannot be undone."`
}

func (c *deleteRealmCommand) Run(in *invocation) error {
	warning, err := in.BuildService.MayDelete(in.ctx, adminBuilder, c.name())
	if err != nil {
		return asAdminError(err)
	}
	if !c.Yes {
		return fmt.Errorf("%s; add --yes to be sure", strings.TrimSuffix(strings.ToLower(warning[:1])+warning[1:], "."))
	}
	if err := in.BuildService.Delete(in.ctx, adminBuilder, c.name()); err != nil {
		return asAdminError(err)
	}
	in.printf("Deleted %s.", c.name())
	if in.Worlds.IsInFolder(c.name()) {
		in.printf("The folder's world of that name is on offer, with its characters.")
	}
	return nil
}

type exportCommand struct {
	realmArg
	Dir       string `arg:"" help:"A new folder, on the server's machine."`
	Published bool   `xor:"stage" help:"Write what players have, and not the draft."`
	Submitted bool   `xor:"stage" help:"Write what waits for approval."`
}

func (exportCommand) Help() string { return "Example: mud admin export millbrook millbrook-files" }

func (c *exportCommand) Run(in *invocation) error {
	dir := in.caller.resolvePath(c.Dir)
	// The folder must be empty, because any other file in it would become part of the realm.
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return fmt.Errorf("%s is not empty, so nothing was written; give the path of a new folder", dir)
	}
	if folder := privateTmpAbove(dir); folder != "" {
		return fmt.Errorf("nothing was written: the server's %s is its own, and is erased when it stops (systemd's PrivateTmp); "+
			"choose another folder", folder)
	}
	stage := build.Latest
	if c.Published {
		stage = build.Published
	} else if c.Submitted {
		stage = build.Submitted
	}
	files, err := in.BuildService.Files(in.ctx, adminBuilder, c.name(), stage)
	if err != nil {
		return asAdminError(err)
	}
	if err := native.Save(dir, files); err != nil {
		return asAdminError(err)
	}
	in.printf("Wrote %s to %s.", c.name(), dir)
	return nil
}
