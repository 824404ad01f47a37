package admin

type adoptCommand struct {
	realmArg
	Owner string `required:"" placeholder:"HERO" help:"The lasting hero who will own it."`
}

func (adoptCommand) Help() string {
	return "It takes a realm or a classic world as players now have it, with their characters. Nobody is disconnected. " +
		"The folder's files are left as they are, and are no longer used.\n\nExample: mud admin adopt tbamud --owner Ann"
}

func (c *adoptCommand) Run(in *invocation) error {
	owner, err := heroArg{c.Owner}.registeredHero(in)
	if err != nil {
		return err
	}
	if err := in.BuildService.Adopt(in.ctx, c.name(), owner); err != nil {
		return asAdminError(err)
	}
	in.printf("Adopted %s, with its characters. %s owns it, and can type build %[1]s.", c.name(), owner.Name)
	in.printf("Players now get it from the database. Its files are unchanged, " +
		"and editing them has no effect, even after a reload or a restart.")
	return nil
}
