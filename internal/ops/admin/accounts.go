package admin

import (
	"crypto/rand"
	"strings"
)

func (a heroArg) setAdmin(in *invocation, isAdmin bool, outcome string) error {
	hero, err := a.registeredHero(in)
	if err != nil {
		return err
	}
	if err := in.Store.SetAdmin(in.ctx, hero.ID, isAdmin); err != nil {
		return err
	}
	in.printf("%s %s.", hero.Name, outcome)
	return nil
}

type grantCommand struct{ heroArg }

func (grantCommand) Help() string { return "Example: mud admin grant Ann" }

func (c *grantCommand) Run(in *invocation) error { return c.setAdmin(in, true, "is now an admin") }

type revokeCommand struct{ heroArg }

func (revokeCommand) Help() string {
	return "A key in --admin-keys is not affected.\n\nExample: mud admin revoke Ann"
}

func (c *revokeCommand) Run(in *invocation) error {
	return c.setAdmin(in, false, "is no longer an admin")
}

type resetPasswordCommand struct{ heroArg }

func (resetPasswordCommand) Help() string { return "Example: mud admin reset-password Ann" }

func (c *resetPasswordCommand) Run(in *invocation) error {
	hero, err := c.registeredHero(in)
	if err != nil {
		return err
	}
	password := strings.ToLower(rand.Text()[:16])
	hash, err := in.Passwords.Hash(in.ctx, password)
	if err != nil {
		return err
	}
	if err := in.Store.SetPassword(in.ctx, hero.ID, hash); err != nil {
		return err
	}
	in.printf("%s can log in with this, and then type password to choose another.\nNew password: %s", hero.Name, password)
	return nil
}
