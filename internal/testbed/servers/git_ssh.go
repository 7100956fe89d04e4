package servers

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// unprivileged is the user and group that root appears as to sshd.
const unprivileged = 1000

// GitSSH is Git behind OpenSSH, with an Ed25519 and an RSA host key.
type GitSSH struct {
	Git
	// KnownHosts has a line for each host key.
	KnownHosts string
	// Authority is the public key that has signed a certificate for the Ed25519 one.
	Authority string

	programs   string
	privateKey []byte
}

// StartGitSSH starts a server with no repositories. programs is the folder that tools/fetch gives for openssh.
func StartGitSSH(programs, address string) (_ *GitSSH, err error) {
	s := &GitSSH{programs: programs}
	if address, err = withPort(address); err != nil {
		return nil, err
	}
	if s.dir, err = os.MkdirTemp("", "git-ssh-"); err != nil {
		return nil, err
	}
	s.base = "ssh://" + GitUser + "@" + address + s.dir
	if err = errors.Join(s.configure(address), s.RotateKey()); err == nil {
		err = s.open(address, s.accept)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Secret is the data of a state store's Secret that is accepted now.
func (s *GitSSH) Secret() map[string][]byte {
	return map[string][]byte{"sshPrivateKey": s.privateKey, "knownHosts": []byte(s.KnownHosts)}
}

// RotateKey accepts a new key and no other.
func (s *GitSSH) RotateKey() error {
	public, err := s.newKey("client", "ed25519")
	if err != nil {
		return err
	}
	if s.privateKey, err = os.ReadFile(filepath.Join(s.dir, "client")); err != nil {
		return err
	}
	return s.write("authorized_keys", public)
}

// Log is what sshd has said.
func (s *GitSSH) Log() (string, error) {
	log, err := os.ReadFile(filepath.Join(s.dir, "sshd.log"))
	return string(log), err
}

func (s *GitSSH) keygen(args ...string) error {
	// The answer is to the question of whether to overwrite.
	_, err := run(s.dir, "y\n", filepath.Join(s.programs, "ssh-keygen"), args...)
	return err
}

func (s *GitSSH) newKey(name, kind string) (public string, err error) {
	if err := s.keygen("-t", kind, "-b", "2048", "-N", "", "-C", "", "-f", name); err != nil {
		return "", err
	}
	line, err := os.ReadFile(filepath.Join(s.dir, name+".pub"))
	return strings.TrimSpace(string(line)) + "\n", err
}

func (s *GitSSH) write(name, content string) error {
	return os.WriteFile(filepath.Join(s.dir, name), []byte(content), 0o600)
}

func (s *GitSSH) configure(address string) error {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return err
	}
	name := host
	if port != "22" {
		name = "[" + host + "]:" + port
	}
	config := fmt.Sprintf("AuthorizedKeysFile %s/authorized_keys\nSetEnv \"%s\"\n", s.dir, strings.Join(gitEnvironment(), `" "`)) +
		fmt.Sprintf("HostKey %s/ed25519\nHostKey %[1]s/rsa\nHostCertificate %[1]s/ed25519-cert.pub\n", s.dir) +
		"AuthenticationMethods publickey\nStrictModes no\nDisableForwarding yes\nPermitTTY no\nPermitUserRC no\n" +
		"ForceCommand git shell -c \"$SSH_ORIGINAL_COMMAND\"\n"
	for _, kind := range []string{"ed25519", "rsa"} {
		public, err := s.newKey(kind, kind)
		if err != nil {
			return err
		}
		s.KnownHosts += name + " " + public
	}
	if s.Authority, err = s.newKey("authority", "ed25519"); err != nil {
		return err
	}
	user, group := cmp.Or(os.Getuid(), unprivileged), os.Getgid()
	if os.Getuid() == 0 {
		group = unprivileged
	}
	return errors.Join(
		s.keygen("-s", "authority", "-h", "-I", "host", "-n", host, "ed25519.pub"),
		s.write("sshd_config", config),
		s.write("passwd", fmt.Sprintf("%s:x:%d:%d::%s:/bin/sh\n", GitUser, user, group, s.dir)),
		s.write("group", fmt.Sprintf("%s:x:%d:\n", GitUser, group)),
	)
}

func (s *GitSSH) accept(listener net.Listener) {
	for {
		client, err := listener.Accept()
		if err != nil {
			return
		}
		s.record("SSH")
		go s.converse(client)
	}
}

// converse runs sshd for one connection, as inetd would, so none is left behind. It knows only our own list of users.
func (s *GitSSH) converse(client net.Conn) {
	defer client.Close()
	args := []string{filepath.Join(s.programs, "sshd"), "-i", "-f", s.dir + "/sshd_config", "-E", s.dir + "/sshd.log"}
	if os.Getuid() == 0 {
		// As root, sshd would need an account and a folder of its own on the machine.
		id := strconv.Itoa(unprivileged)
		args = append([]string{"unshare", "--map-user=" + id, "--map-group=" + id}, args...)
	}
	sshd := exec.Command(args[0], args[1:]...) //nolint:noctx // It ends with the connection.
	sshd.Env = []string{
		"LD_PRELOAD=" + filepath.Join(s.programs, "../lib/libnss_wrapper.so"),
		"NSS_WRAPPER_PASSWD=" + s.dir + "/passwd", "NSS_WRAPPER_GROUP=" + s.dir + "/group",
	}
	sshd.Stdout = client
	input, err := sshd.StdinPipe()
	if err != nil {
		return
	}
	go func() {
		_, _ = io.Copy(input, client)
		_ = input.Close()
	}()
	_ = sshd.Run()
}
