//! What a server reads: any bytes, in both encodings. Whatever decodes must survive a round trip.

#![no_main]

use snake_protocol::wire::Encoding;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for message in Encoding::ALL.iter().filter_map(|encoding| encoding.decode_client(bytes).ok()) {
        // Comparing bytes, because an unknown name and an unknown code are different values of one meaning.
        for encoding in Encoding::ALL {
            let written = encoding.encode(&message);
            let read = encoding.decode_client(&written).expect("what was written can be read");
            assert_eq!(encoding.encode(&read), written);
        }
    }
});
