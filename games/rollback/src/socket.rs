//! UDP for GGRS, whose own socket listens on every interface.

use crate::Error;
use ggrs::{Message, NonBlockingSocket};
use std::io::ErrorKind;
use std::net::{SocketAddr, UdpSocket};

/// Far more than GGRS sends at once.
const MAX_DATAGRAM: usize = 4096;
/// One poll reads no more, so that a flood cannot stop the game.
const MAX_DATAGRAMS_A_POLL: usize = 512;

/// A UDP socket that is bound to one address only.
pub struct Socket {
    udp: UdpSocket,
    address: SocketAddr,
}

impl Socket {
    /// Binds `address`. Port 0 takes any free port.
    ///
    /// # Errors
    /// If the address is in use or is not this machine's.
    pub fn bind(address: SocketAddr) -> Result<Self, Error> {
        let bound = UdpSocket::bind(address).and_then(|udp| {
            udp.set_nonblocking(true)?;
            Ok(Self { address: udp.local_addr()?, udp })
        });
        bound.map_err(|cause| Error::Address(address, format!("cannot listen there ({cause})")))
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Refuses an address that no other player could answer this socket from.
    ///
    /// # Errors
    /// If so, with the reason.
    pub fn check_peer(&self, peer: SocketAddr) -> Result<(), Error> {
        let own = self.address.ip();
        let cause = if peer.port() == 0 || peer.ip().is_unspecified() || peer.ip().is_multicast() {
            "the other player needs one machine's address and a port".into()
        } else if peer == self.address {
            "that is this player's own address".into()
        } else if peer.is_ipv4() != own.is_ipv4() || (own.is_loopback() && !peer.ip().is_loopback()) {
            format!("it cannot be reached from {own}; bind an address on its network")
        } else {
            return Ok(());
        };
        Err(Error::Address(peer, cause))
    }
}

impl NonBlockingSocket<SocketAddr> for Socket {
    /// A datagram that cannot be sent is as one that is lost: GGRS sends it again, or gives the peer up.
    fn send_to(&mut self, message: &Message, peer: &SocketAddr) {
        if let Ok(bytes) = postcard::to_allocvec(message) {
            _ = self.udp.send_to(&bytes, peer);
        }
    }

    /// What is no message is dropped here, and GGRS drops what is not from the peer.
    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        let (mut messages, mut buffer) = (Vec::new(), [0; MAX_DATAGRAM]);
        for _ in 0..MAX_DATAGRAMS_A_POLL {
            match self.udp.recv_from(&mut buffer) {
                Ok((len, from)) => messages.extend(postcard::from_bytes(&buffer[..len]).map(|message| (from, message))),
                Err(cause) if cause.kind() == ErrorKind::WouldBlock => break,
                // Windows reports here that an earlier datagram found no listener.
                Err(_) => {}
            }
        }
        messages
    }
}
