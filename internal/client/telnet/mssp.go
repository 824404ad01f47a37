package telnet

import "catacomb/internal/text"

// optMSSP, the MUD Server Status Protocol, describes the game to the crawlers of
// listing sites.
const optMSSP = 0x46

const (
	msspName  = 0x01
	msspValue = 0x02
)

// sendReport answers only once, or six bytes of DONT and DO would buy a whole
// report each time.
func (s *Session) sendReport() {
	if s.Report == nil || s.sentReport {
		return
	}
	s.sentReport = true

	var payload []byte
	for _, pair := range s.Report() {
		// The separators are control characters, so cleaning keeps them out.
		if name := text.Clean(pair[0]); name != "" {
			payload = append(payload, msspName)
			payload = append(payload, name...)
			payload = append(payload, msspValue)
			payload = append(payload, text.Clean(pair[1])...)
		}
	}
	s.sendSubnegotiation(optMSSP, payload)
}
