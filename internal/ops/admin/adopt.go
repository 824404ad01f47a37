package admin

type adoptCommand struct{}
