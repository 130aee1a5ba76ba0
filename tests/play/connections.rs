//! Clients that connect and then keep the server waiting.

use std::io::{Read, Write};
use std::net::TcpStream;

use crate::server::Server;

#[test]
fn stalled_connections_are_closed_and_the_page_is_served_again() {
    let server = Server::start();
    let host = format!("Host: 127.0.0.1:{}\r\n", server.port);
    let stalls = [
        String::new(),
        "GET /api/ga".to_owned(),
        format!("GET /api/games HTTP/1.1\r\n{host}\r\n"),
        format!(
            "POST /api/games HTTP/1.1\r\n{host}Content-Type: application/json\r\nContent-Length: 9\r\n\r\n{{"
        ),
    ];
    // As many as are served at once.
    let connect = |text: &String| {
        let mut stream = TcpStream::connect(("127.0.0.1", server.port)).unwrap();
        stream.write_all(text.as_bytes()).unwrap();
        stream
    };
    let stalled: Vec<TcpStream> = stalls.iter().cycle().take(192).map(connect).collect();
    assert_eq!(server.play(server.classical_game(), "e4")["ply"], 1);
    for mut stream in stalled {
        // Only turns a hang into a failure.
        stream.set_read_timeout(Some(std::time::Duration::from_mins(2))).unwrap();
        stream.read_to_end(&mut Vec::new()).unwrap();
    }
}
