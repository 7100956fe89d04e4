package proxy

import (
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/onsi/gomega"
)

type env map[string]string

// load resolves the settings as a start does, with a --config file unless content is empty.
func load(t *testing.T, content string, variables env, args ...string) (Config, error) {
	t.Helper()
	g := gomega.NewWithT(t)
	if content != "" {
		name := filepath.Join(t.TempDir(), "auth")
		g.Expect(os.WriteFile(name, []byte(content), 0o600)).To(gomega.Succeed())
		args = append(args, "--config", name)
	}
	var cfg Config
	flags := cfg.Flags()
	g.Expect(flags.Parse(args)).To(gomega.Succeed())
	err := CompleteFlags(flags, func(name string) string { return variables[name] })
	return cfg, err
}

func TestPrecedence(t *testing.T) {
	const file = `
authproxy:
  remote: http://file
  port: 1
  meta_port: "2"
  token: file
  cookie_key: file
  strip_path_prefix: /file
  ignore_paths: [/file, /file/]
  verbose: true
`
	variables := env{
		"AUTHPROXY_REMOTE": "http://env", "AUTHPROXY_PORT": "3", "AUTHPROXY_META_PORT": "4",
		"AUTHPROXY_TOKEN": "env", "AUTHPROXY_COOKIE_KEY": "env", "AUTHPROXY_STRIP_PATH_PREFIX": "/env",
		"AUTHPROXY_IGNORE_PATHS": "/env,a\r\n\n/env/\n", "AUTHPROXY_VERBOSE": "false",
	}
	args := []string{
		"--remote=http://flag", "--port=5", "--meta_port=6", "--token=flag", "--cookie_key=flag",
		"--strip_path_prefix=", "--ignore_paths=/flag,a", "--ignore_paths=/flag/", "--verbose",
	}
	fromFile := Config{"http://file", 1, 2, "file", "file", "/file", []string{"/file", "/file/"}, true}
	fromEnv := Config{"http://env", 3, 4, "env", "env", "/env", []string{"/env,a", "/env/"}, false}
	fromFlags := Config{"http://flag", 5, 6, "flag", "flag", "", []string{"/flag,a", "/flag/"}, true}
	defaults := Config{Port: 65535, MetaPort: 65534, CookieKey: "renku-auth"}

	g := gomega.NewWithT(t)
	g.Expect(load(t, "", env{"AUTHPROXY_CONFIG": "unused"})).To(gomega.Equal(defaults))
	g.Expect(load(t, file, nil)).To(gomega.Equal(fromFile))
	g.Expect(load(t, file, env{"AUTHPROXY_TOKEN": ""}, "--token=")).To(gomega.Equal(fromFile))
	g.Expect(load(t, file, variables)).To(gomega.Equal(fromEnv))
	g.Expect(load(t, file, variables, args...)).To(gomega.Equal(fromFlags))
}

func TestFileLayouts(t *testing.T) {
	for name, content := range map[string]string{
		"nested":          "authproxy:\n  token: t\n  cookie_key: k\n",
		"top level":       "token: t\ncookie_key: k\n",
		"mixed":           "token: t\nauthproxy:\n  token:\n  cookie_key: k\n",
		"nested wins":     "token: other\ncookie_key: other\nauthproxy: {token: t, cookie_key: k}\n",
		"empty section":   "authproxy:\ntoken: t\ncookie_key: k\n",
		"BOM and CRLF":    "\ufefftoken: t\r\ncookie_key: k\r\n",
		"comments":        "# secret\ntoken: t # here\ncookie_key: 'k'",
		"empty documents": "---\n---\n# nothing\n---\ntoken: t\ncookie_key: k\n...\n---\n",
		"JSON":            `{"authproxy": {"token": "t", "cookie_key": "k"}}`,
		"anchors":         "shared: &s {token: &t t}\nauthproxy: {<<: *s, cookie_key: k, unknown: [*t]}\n",
	} {
		t.Run(name, func(t *testing.T) {
			want := Config{Port: 65535, MetaPort: 65534, Token: "t", CookieKey: "k"}
			gomega.NewWithT(t).Expect(load(t, content, nil)).To(gomega.Equal(want))
		})
	}
}

func TestTokenIsTakenAsWritten(t *testing.T) {
	for _, text := range []string{
		"012345", "1e5", "true", "No", "0x1F", "1_000", "1.10", ".inf", "2026-03-01", "123456789012345678901234567890",
	} {
		gomega.NewWithT(t).Expect(load(t, "token: "+text, nil)).To(gomega.HaveField("Token", text))
	}
}

func TestRefusedStarts(t *testing.T) {
	const valid = "token: hush\nauthproxy:\n  remote: http://127.0.0.1:1\n"
	tests := []struct {
		name, file string
		env        env
		args       []string
		want       string
	}{
		{name: "missing file", args: []string{"--config", filepath.Join(t.TempDir(), "absent")}, want: "no such file"},
		{name: "empty file name", args: []string{"--config="}, want: "no such file"},
		{name: "unreadable file", args: []string{"--config", t.TempDir()}, want: "is a directory"},
		{name: "blank file", file: "\n", want: "no token"},
		{name: "misspelled key", file: "tokn: hush", want: "no token"},
		{name: "empty token", file: `token: ""`, want: "no token"},
		{name: "null token", file: "authproxy: {token: null}", want: "no token"},
		{name: "token only outside the file", file: "cookie_key: k", env: env{"AUTHPROXY_TOKEN": "hush"}, want: "no token"},
		{name: "bare token", file: "hush", want: "line 1: not a valid YAML map"},
		{name: "open quote", file: "a: b\ntoken: 'hush", want: "line 2: not a valid YAML map"},
		{name: "token read as an alias", file: "token: *hush", want: "not a valid YAML map"},
		{name: "repeated key", file: "token: hush\ntoken: hush", want: "line 2: not a valid YAML map"},
		{name: "section is text", file: "authproxy: hush", want: "line 1: not a valid YAML map"},
		{name: "token is a list", file: "token: [hush]", want: "line 1: token must be a single value"},
		{name: "two documents", file: "token: hush\n---\ntoken: hush", want: "more than one YAML document"},
		{name: "malformed second document", file: valid + "---\n[hush", want: "not a valid YAML map"},
		{name: "blank token", file: valid, env: env{"AUTHPROXY_TOKEN": " "}, want: "token is only white space"},
		{name: "port in the file", file: valid + "  port: hush", want: "port in the --config file is not a valid uint16"},
		{name: "port in a variable", env: env{"AUTHPROXY_PORT": "65536"}, want: "AUTHPROXY_PORT is not a valid uint16"},
		{name: "cookie name", file: valid + "  cookie_key: hush hush", want: "cookie_key is not"},
		{name: "prefix", file: valid + "  strip_path_prefix: /hush%", want: "strip_path_prefix is not"},
		{name: "patterns not in a list", file: valid + "  ignore_paths: /hush", want: "line 4: ignore_paths must be a list"},
		{name: "malformed pattern", file: valid + "  ignore_paths: [/a, '/hush[']", want: "pattern 2 of ignore_paths is not a valid"},
		{name: "no remote", want: "remote is required"},
		{name: "remote with no scheme", args: []string{"--remote=hush:8888"}, want: "remote must be"},
		{name: "remote with a path", args: []string{"--remote=http://127.0.0.1/hush"}, want: "remote must be"},
		{name: "remote with a password", args: []string{"--remote=http://u:hush@127.0.0.1"}, want: "remote must be"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			cfg, err := load(t, tt.file, tt.env, tt.args...)
			if err == nil {
				_, err = New(cfg, slog.New(slog.DiscardHandler), time.Now)
			}
			g := gomega.NewWithT(t)
			g.Expect(err).To(gomega.MatchError(gomega.ContainSubstring(tt.want)))
			g.Expect(err).NotTo(gomega.MatchError(gomega.ContainSubstring("hush")))
		})
	}
}
