package admin

import (
	"crypto/rand"
	"errors"
	"fmt"
	"strings"

	"catacomb/internal/store"
)

// named is the argument of a command about one hero.
type named struct {
	Name string `arg:"" help:"The hero's name."`
}

func (n named) lasting(in *invocation) (store.Hero, error) {
	hero, err := in.Store.HeroNamed(in.ctx, n.Name)
	if errors.Is(err, store.ErrNotFound) {
		err = fmt.Errorf("no lasting hero is called %s; a guest becomes one by typing password", n.Name)
	}
	return hero, err
}

func (n named) setAdmin(in *invocation, admin bool, outcome string) error {
	hero, err := n.lasting(in)
	if err == nil {
		err = in.Store.SetAdmin(in.ctx, hero.ID, admin)
	}
	if err == nil {
		in.printf("%s %s.", hero.Name, outcome)
	}
	return err
}

type grantCommand struct{ named }

func (grantCommand) Help() string                { return "Example: mud admin grant Ann" }
func (c *grantCommand) Run(in *invocation) error { return c.setAdmin(in, true, "is now an admin") }

type revokeCommand struct{ named }

func (revokeCommand) Help() string {
	return "A key in --admin-keys is not affected.\n\nExample: mud admin revoke Ann"
}
func (c *revokeCommand) Run(in *invocation) error {
	return c.setAdmin(in, false, "is no longer an admin")
}

type resetPasswordCommand struct{ named }

func (resetPasswordCommand) Help() string { return "Example: mud admin reset-password Ann" }

func (c *resetPasswordCommand) Run(in *invocation) error {
	hero, err := c.lasting(in)
	if err != nil {
		return err
	}
	password := strings.ToLower(rand.Text()[:16])
	hash, err := in.Passwords.Hash(in.ctx, password)
	if err == nil {
		err = in.Store.SetPassword(in.ctx, hero.ID, hash)
	}
	if err == nil {
		in.printf("%s can log in with this, and then type password to choose another.\nNew password: %s", hero.Name, password)
	}
	return err
}
