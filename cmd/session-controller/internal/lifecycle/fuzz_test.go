package lifecycle

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
)

func FuzzDuration(f *testing.F) {
	for _, seed := range []string{"", "90s", "1.5d", "3 weeks", "-1h", "6M", "2562047h", "106751d 1d", "1h and a bit", "0"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		read, err := parseDuration(v1alpha1.Duration(text))
		if err != nil {
			return
		}
		g := NewWithT(t)
		g.Expect(read).To(BeNumerically(">=", 0))
		g.Expect(parseDuration(v1alpha1.Duration(read.String()))).To(Equal(read))
		if longer, err := parseDuration(v1alpha1.Duration("1d " + text)); err == nil {
			g.Expect(longer).To(BeNumerically("~", read+day, time.Millisecond), "terms add up")
		}
	})
}
