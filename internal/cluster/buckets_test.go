package cluster

import "testing"

func TestOnlyANATSThatIsTooOldIsRefused(t *testing.T) {
	for version, refused := range map[string]bool{"1.4.1": true, "2.8.4": true, "2.9.10": false, "2.15.3": false, "3.0.0-beta": false} {
		if err := checkServer(version, 1<<20); (err != nil) != refused {
			t.Errorf("NATS %s gives %v", version, err)
		}
	}
}
