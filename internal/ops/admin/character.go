package admin

type characterCommand struct{}

type rollbackCommand struct{}
