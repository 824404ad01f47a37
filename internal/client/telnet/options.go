package telnet

// options lists what a new Session offers, in order.
//
// ECHO has rules of its own. Everything else is refused each time it is asked
// for, which matters twice: SGA would take clients out of line mode, and after
// Ctrl-C telnet hides all output until its DO TIMING-MARK is answered.
var options = []option{
	{code: optTTYPE, side: client, onEnable: (*Session).askTerminal, onPayload: (*Session).receiveTerminal},
	{code: optNAWS, side: client, onPayload: (*Session).receiveSize},
	{code: optEOR, side: server},
	{code: optCHARSET, side: server, mutual: true, onEnable: (*Session).proposeCharset, onPayload: (*Session).receiveCharset},
	{code: optMSSP, side: server, onEnable: (*Session).sendReport},
	{code: optMCCP2, side: server, onEnable: (*Session).startCompression, onDisable: (*Session).endCompression},
	{code: optGMCP, side: server, onPayload: (*Session).receiveGMCP},
}

// option describes one extension to the protocol. Its hooks may be nil.
type option struct {
	code byte
	side side
	// mutual lets the other side perform the option too, if it offers to.
	mutual bool

	// onEnable runs each time the option goes from off to agreed.
	onEnable func(*Session)
	// onDisable runs when the peer withdraws, before we acknowledge it.
	onDisable func(*Session)
	// onPayload receives each subnegotiation, with IAC no longer doubled.
	onPayload func(*Session, []byte)
}

// side names the party that performs an option, by the verbs we send to agree
// to it and to refuse it.
type side struct{ agree, refuse byte }

var (
	server = side{agree: cmdWILL, refuse: cmdWONT}
	client = side{agree: cmdDO, refuse: cmdDONT}
)
