package git

import "testing"

func TestAnSSHAddressGivesThePathThatGitWouldSend(t *testing.T) {
	for text, want := range map[string][3]string{
		"git@example.com:team/state.git":        {"git", "example.com", "team/state.git"},
		"deploy@[::1]:/srv/a b.git\n":           {"deploy", "[::1]", "/srv/a b.git"},
		"ssh://deploy@example.com:2222/a%20b":   {"deploy", "example.com:2222", "/a b"},
		"ssh://git@example.com/~team/state.git": {"git", "example.com", "~team/state.git"},
	} {
		parsed, err := parseAddress(text)
		if got := [3]string{parsed.User.Username(), parsed.Host, parsed.Path}; err != nil || got != want {
			t.Errorf("parseAddress(%q) = %q, %v; want %q", text, got, err, want)
		}
	}
}
